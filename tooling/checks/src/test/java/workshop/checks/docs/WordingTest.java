package workshop.checks.docs;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Keeps out phrases that a reader cannot search for, or that are hard in a second language. */
@Tag("maintainers")
class WordingTest {
  /** Each phrase, as a regular expression, and what to write instead. */
  private static final Map<String, String> INSTEAD =
      Map.ofEntries(
          entry("passing failures?|what(ever)? may pass", "transient failure, retriable error"),
          entry("growing pauses", "exponential backoff"),
          entry("a random part", "jitter"),
          entry("mend(s|ed|ing)?", "fix"),
          entry("seldom", "rarely"),
          entry("afresh|anew", "again"),
          entry("for ever", "forever"),
          entry("stock (broker|cluster)s?", "a broker with default settings"),
          entry("poison records?", "poison pill"),
          entry("bookmarks?", "committed offset"),
          entry("offset from UTC", "time-zone offset"),
          entry("all can be one", "acks=all can mean one replica"),
          entry("thought dead", "session timeout, poll timeout"),
          entry("steps aside", "what it does"),
          entry("janitor|launchpad|observatory|isBrewing", "a name that says what it does"));

  @Test
  void pagesAndSourceUseTheUsualTerms() {
    List<Path> files =
        MarkdownFile.filesEndingIn(".md", ".java", ".js", ".html", ".env", ".sh", ".ps1").stream()
            .filter(file -> !file.endsWith("WordingTest.java"))
            .toList();

    assertThat(files).anyMatch(file -> file.endsWith("Settings.java"));
    assertThat(
            files.stream()
                .flatMap(file -> found(MarkdownFile.read(file).text()).map(it -> file + ": " + it)))
        .isEmpty();
  }

  @Test
  void findsAPhraseAcrossLinesButNotInsideAWord() {
    assertThat(found("// A Passing\n  // failure. We recommend \"growing \"\n + \"pauses\"."))
        .containsExactlyInAnyOrder(
            "\"Passing failure\": write transient failure, retriable error",
            "\"growing pauses\": write exponential backoff");
  }

  private static Stream<String> found(String text) {
    String joined = text.replaceAll("\"?\\R\\s*+(//|\\*|\\+ \")?", " ").replaceAll(" +", " ");
    return INSTEAD.entrySet().stream()
        .flatMap(rule ->
            Pattern.compile("(?i)\\b(" + rule.getKey() + ")\\b")
                .matcher(joined)
                .results()
                .map(phrase -> "\"" + phrase.group() + "\": write " + rule.getValue()));
  }
}
