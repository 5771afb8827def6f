package workshop.checks;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import workshop.checks.catalogue.Entry;
import workshop.checks.course.Exercise;

/**
 * Judges each solution {@code -Drepeat=N} times while every core is kept busy. With {@code
 * -Dentries=REGEX}, the catalogue's entries that match are repeated too.
 */
@EnabledIfSystemProperty(named = "repeat", matches = "[0-9]+")
class RepeatabilityIT {
  private static volatile boolean busy;

  @BeforeAll
  static void keepEveryCoreBusy() {
    SharedExaminer.get();
    busy = true;
    int spinners = Integer.getInteger("spinners", Runtime.getRuntime().availableProcessors());
    for (int started = 0; started < spinners; started++) {
      Thread spinner =
          new Thread(() -> {
            while (busy) {
              Thread.onSpinWait();
            }
          });
      spinner.setDaemon(true);
      spinner.start();
    }
  }

  @AfterAll
  static void rest() {
    busy = false;
  }

  @TestFactory
  Stream<DynamicTest> theVerdictIsAlwaysTheSame() {
    return SharedExaminer.checked().stream().flatMap(RepeatabilityIT::repeated);
  }

  private static Stream<DynamicTest> repeated(Exercise exercise) {
    List<Entry> catalogue = Entry.of(exercise);
    List<Entry> entries = new ArrayList<>();
    entries.add(new Entry(Entry.Kind.CORRECT, "the solution", "", exercise.solution()));
    if (System.getProperty("entries") != null) {
      entries.addAll(SharedExaminer.chosen(catalogue));
    }
    return entries.stream()
        .flatMap(entry ->
            IntStream.rangeClosed(1, Integer.getInteger("repeat"))
                .mapToObj(run ->
                    dynamicTest(
                        exercise + ", " + entry + ", run " + run,
                        () -> CatalogueIT.judge(exercise, entry, catalogue))));
  }
}
