package workshop.checks.mutants;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Exercise;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.support.SetupException;

@SuppressWarnings("UnnecessaryLambda") // The constants read as a script of verdicts.
class SearchTest {
  private static final Supplier<Verdict> PASS = () -> new Verdict(List.of());
  private static final Supplier<Verdict> FAIL = () -> failed(Status.FAILED);
  private static final Supplier<Verdict> TIMEOUT = () -> failed(Status.TIMED_OUT);
  private static final Supplier<Verdict> NONE =
      () -> {
        throw new SetupException("The broker stopped.", "Check again.");
      };

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  @TempDir Path root;

  @Test
  void countsEachOutcomeAndTriesAgainWithoutAVerdict() throws IOException {
    var verdicts = List.of(PASS, NONE, FAIL, TIMEOUT, PASS, NONE, NONE, NONE);

    assertThat(search("", name -> true, verdicts))
        .containsExactly("01-x, survived, but not recorded: c", "01-x, no verdict: d");
    assertThat(printed.toString(UTF_8))
        .containsPattern("01 killed .* a  \\[books it]")
        .containsPattern("in all +4 +2 +1 +1 +1")
        .contains("## `c`");
  }

  @Test
  void aRecordMustNameASurvivorAndGiveAReason() throws IOException {
    String records = "# Survivors\n\n## `a`\n\nWhy.\n\n## `b`\n\n## `c`\nWhy.\n## `gone`\nWhy.";

    assertThat(search(records, name -> true, List.of(PASS, PASS, PASS, FAIL, FAIL)))
        .containsExactlyInAnyOrder(
            "01-x, recorded with no reason: b",
            "01-x, recorded, but killed: c",
            "01-x, recorded, but no longer generated: gone");
  }

  @Test
  void recordsThatWereNotChosenAreLeftAlone() throws IOException {
    assertThat(search("## `b`\n\nWhy.", "a"::equals, List.of(PASS, FAIL))).isEmpty();
  }

  @Test
  void nothingIsKilledByACheckThatRejectsTheSolution() throws IOException {
    assertThat(search("", name -> true, List.of(FAIL)))
        .containsExactly("01-x, the solution itself does not pass: books it");
  }

  /** The first verdict is the solution's, and the rest are for the mutants a to d. */
  private List<String> search(
      String records, Predicate<String> chosen, List<Supplier<Verdict>> verdicts)
      throws IOException {
    Exercise exercise = new Exercise("01-x", root);
    Files.createDirectories(exercise.solutionFolder().resolve("src/main"));
    Path file = root.resolve(Survivor.fileOf(exercise));
    Files.createDirectories(file.getParent());
    Files.writeString(file, records);
    Deque<Supplier<Verdict>> left = new ArrayDeque<>(verdicts);
    Search search =
        new Search(
            (judged, sources) -> left.remove().get(),
            chosen,
            new PrintStream(printed, true, UTF_8));

    search.run(
        exercise,
        Stream.of("a", "b", "c", "d")
            .map(name -> new Mutant(name, "A.java", exercise.solution().with("A.java", name)))
            .toList());

    assertThat(left).isEmpty();
    return search.finish();
  }

  private static Verdict failed(Status status) {
    return new Verdict(List.of(new Behaviour("books it", status, new Diagnosis("", "", "", ""))));
  }
}
