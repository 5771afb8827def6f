package workshop.checks.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import workshop.workspace.Workspace;

class FiguresTest {
  /** A figure, and the section that it links to, if it is a link. */
  private static final Pattern FIGURE =
      Pattern.compile(
          "(?<![\\w.,])(\\d[\\d.,]*(?:x|\\s(?:m?s|seconds?|minutes?|times|[MG]B)))\\b"
              + "(?:]\\(docs/performance.md#([\\w-]+)\\))?");

  @Test
  void eachFigureInTheReadmeIsOnThePerformancePage() {
    Path root = Workspace.current().root();
    String readme = MarkdownFile.read(root.resolve("README.md")).text();

    assertThat(FIGURE.matcher(readme).results()).isNotEmpty();
    assertThat(missing(readme, MarkdownFile.read(root.resolve("docs/performance.md")).text()))
        .as("figures in README.md that differ from docs/performance.md")
        .isEmpty();
  }

  @Test
  void aFigureMustBeCompleteAndInTheLinkedSection() {
    String page = "# Title\n## One, two\n14.2 s and 3x\n## Other\n5 MB\n";
    String link = "(docs/performance.md#one-two)";

    assertThat(missing("5 MB, 4.2 s, 15 times, [3x]" + link + ", [5 MB]" + link, page))
        .containsExactly("4.2 s", "15 times", "5 MB]" + link);
  }

  private static List<String> missing(String readme, String page) {
    return FIGURE
        .matcher(readme)
        .results()
        .filter(quoted ->
            Stream.of(page.split("(?m)^#+ ", -1))
                .filter(text -> quoted.group(2) == null || anchor(text).equals(quoted.group(2)))
                .flatMap(text -> FIGURE.matcher(text).results())
                .noneMatch(measured -> valueOf(measured).equals(valueOf(quoted))))
        .map(MatchResult::group)
        .toList();
  }

  private static String valueOf(MatchResult figure) {
    return figure.group(1).replace('\n', ' ');
  }

  private static String anchor(String section) {
    return LinksTest.anchorOf(section.lines().findFirst().orElse(""));
  }
}
