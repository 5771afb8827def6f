package workshop.labs.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import workshop.support.SetupException;

class PageTest {
  @Provide
  Arbitrary<List<String>> lines() {
    return Arbitraries.strings()
        .withCharRange('a', 'e')
        .withChars('(', '*', '\\', 'é')
        .ofMinLength(1)
        .ofMaxLength(8)
        .list()
        .ofMinSize(1)
        .ofMaxSize(6);
  }

  @Provide
  Arbitrary<List<String>> fragments() {
    return Arbitraries.of(
            "```console",
            "```sh",
            "```",
            "$ ls",
            "$ ls \\",
            "$ cat 'a",
            "$ ls | grep -E (",
            "$ rm",
            ">a",
            "^C",
            "",
            "- a",
            "## Hands on",
            "<!-- repeat -->",
            "<!-- terminal: a -->",
            "<!-- varies: [ -->",
            "<!-- within: x -->",
            "<!-- not run: docker -->")
        .list()
        .ofMaxSize(12);
  }

  @Property(seed = "1", tries = 200)
  void aBlockComesBackAsWrittenHoweverTheFileWasSaved(
      @ForAll("lines") List<String> typed,
      @ForAll("lines") List<String> printed,
      @ForAll boolean windows) {
    String text =
        "```console\n$ ls\n>"
            + String.join("\n>", typed)
            + "\n"
            + String.join("\n", printed)
            + "\n```\n";
    Page page = Page.parse("p.md", windows ? "\uFEFF" + text.replace("\n", "\r\n") : text);

    assertThat(page.all(Part.Step.class).get(0).actions())
        .containsExactly(
            new Action(Action.Kind.TYPE, typed), new Action(Action.Kind.EXPECT, printed));
  }

  @Property(seed = "2", tries = 1000)
  void anyTextIsAPageOrARefusalThatNamesALine(@ForAll("fragments") List<String> lines) {
    try {
      assertThat(Page.parse("p.md", String.join("\n", lines)).all(Part.Step.class))
          .allMatch(step ->
              step.command().map(it -> lines.get(step.line() - 1).startsWith("$ ")).orElse(true));
    } catch (SetupException refusal) {
      assertThat(refusal.getMessage()).containsPattern("^p.md:\\d+: ");
    }
  }

  @Property(seed = "3", tries = 200)
  void aLineTooManyOrTooFewIsNoticedUnlessThereIsAGap(
      @ForAll("lines") List<String> lines, @ForAll boolean anyOrder) {
    List<String> more = Stream.concat(Stream.of("other"), lines.stream()).toList();
    List<String> withGap = Stream.concat(Stream.of("..."), lines.stream()).toList();
    Expected exact = new Expected(lines, List.of(), anyOrder);

    assertThat(exact.isAllOf(lines)).isTrue();
    assertThat(exact.isAllOf(more)).isFalse();
    assertThat(exact.isAllOf(lines.subList(1, lines.size()))).isFalse();
    assertThat(new Expected(withGap, List.of(), anyOrder).isAllOf(more)).isTrue();
  }

  @Test
  void aHandsOnCommandIsRunOrMarked() {
    String block = "```sh\ndocker ps\n```\n";

    assertThatThrownBy(() -> Page.parse("p.md", "## Hands on\n" + block))
        .hasMessageContaining("p.md:2: A command in this section");
    assertThatThrownBy(() -> Page.parse("p.md", "**Hands on.** Do\n" + block))
        .hasMessageContaining("A command in this section");
    assertThat(
            Page.parse("p.md", "## Hands on\n<!-- not run: docker -->\n" + block)
                .all(Part.NotRun.class))
        .hasSize(1);
    assertThat(Page.parse("p.md", "## Hands on\n## Later\n" + block).parts()).hasSize(2);
  }

  @Test
  void anOperatorInQuotesIsText() {
    CommandLine command =
        CommandLine.parse("A=1 ./kafka-exec.sh \"tool 'x | y'\" | grep 'a|b' | tail -1");

    assertThat(command.variables()).isEqualTo(Map.of("A", "1"));
    assertThat(command.words()).containsExactly("./kafka-exec.sh", "tool", "x | y");
    assertThat(command.filtered(List.of("a|b 1", "a|b 2", "a"))).containsExactly("a|b 2");
  }
}
