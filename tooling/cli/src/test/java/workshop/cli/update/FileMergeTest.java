package workshop.cli.update;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class FileMergeTest {
  private static final String STUB =
      """
      package a;

      import a.Producer;
      import workshop.support.Todo;

      class A {
        int given = 1;

        void send() {
          // TODO step 1. Send it.
          Todo.step(1, "Send");
        }
      }
      """;
  private static final String MINE =
      STUB.replace("import workshop.support.Todo;\n", "")
          .replaceFirst("(?s)// TODO.*?;", "new Producer().send();");

  /** Each line is changed, removed or followed by a new one, on one side at most. */
  @Property(seed = "18", tries = 300)
  void editsToDifferentLinesAreAllKept(
      @ForAll @Size(max = 30) List<@IntRange(max = 6) Integer> edits) {
    List<String> base = new ArrayList<>();
    List<String> mine = new ArrayList<>();
    List<String> next = new ArrayList<>();
    List<String> both = new ArrayList<>();
    for (int at = 0; at < edits.size(); at++) {
      int edit = edits.get(at);
      List<String> old = List.of("line " + at);
      List<String> changed =
          List.of(List.of("changed " + at), List.<String>of(), List.of("line " + at, "new " + at))
              .get(edit % 3);
      String untouched = "untouched " + at;
      Stream.of(base, mine, next, both).forEach(lines -> lines.add(untouched));
      base.addAll(old);
      mine.addAll(edit < 3 ? changed : old);
      next.addAll(edit >= 3 && edit < 6 ? changed : old);
      both.addAll(edit < 6 ? changed : old);
    }
    assertThat(LineMerge.of(base, mine, next, (_, _, _) -> Optional.empty())).contains(both);
  }

  @Property(seed = "18", tries = 500)
  void whateverBothSidesDoNoLineOfMineIsLost(
      @ForAll @Size(max = 12) List<@IntRange(max = 5) Integer> base,
      @ForAll @Size(max = 12) List<@IntRange(max = 9) Integer> mine,
      @ForAll @Size(max = 12) List<@IntRange(max = 5) Integer> next) {
    List<String> merged =
        LineMerge.of(asLines(base), asLines(mine), asLines(next), (_, ours, _) -> Optional.of(ours))
            .orElseThrow();
    assertThat(merged.stream().filter(line -> line.compareTo("5") > 0))
        .containsExactlyElementsOf(asLines(mine.stream().filter(it -> it > 5).toList()));
  }

  @Test
  void aRewordedStepLeavesTheCodeAndItsLineEnds() {
    String next =
        STUB.replace("Send it.", "Send\n    // a record.").replace("\"Send\"", "\"Send one\"");
    String windows = "\u00EF\u00BB\u00BF" + MINE.replace("\n", "\r\n");
    assertThat(program(windows, next)).contains(windows);
    assertThat(program(windows, next.replace("= 1", "= 2")))
        .contains(windows.replace("= 1", "= 2"));
    assertThat(merge(MINE, next).changesCode()).isFalse();
  }

  @Test
  void anImportThatTheCodeNeedsIsKeptOrAdded() {
    String next = STUB.replace("a.Producer", "a.Sender").replace("int given", "Sender given");
    assertThat(program(MINE, next).orElseThrow())
        .contains("import a.Producer;", "import a.Sender;");
  }

  @Test
  void codeThatBothChangedHasNoResult() {
    assertThat(program(MINE.replace("= 1", "= 3"), STUB.replace("= 1", "= 2"))).isEmpty();
    assertThat(program(MINE, STUB.replace("Todo.step(1", "Todo.step(2"))).isEmpty();
  }

  @Test
  void twoNewModulesAreBothKept() {
    FileMerge pom =
        new FileMerge(
            "pom.xml", Optional.of("a\nz"), Optional.of("a\n40\nz"), Optional.of("a\n24\nz"));
    assertThat(pom.asText().flatMap(FileMerge.Result::content)).contains("a\n24\n40\nz");
  }

  private static List<String> asLines(List<Integer> numbers) {
    return numbers.stream().map(String::valueOf).toList();
  }

  private static FileMerge merge(String mine, String next) {
    return new FileMerge("A.java", Optional.of(STUB), Optional.of(mine), Optional.of(next));
  }

  private static Optional<String> program(String mine, String next) {
    return merge(mine, next).asProgram().flatMap(FileMerge.Result::content);
  }
}
