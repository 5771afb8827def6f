package workshop.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import workshop.benchmarks.DrillsBenchmark.Drilled;
import workshop.checks.course.Exercise;
import workshop.support.SetupException;

class FrameworkTest {
  private static final Target TWICE = new Target.Times(2);

  @Test
  void theSidesTakeTurnsAtGoingFirst() throws Exception {
    AtomicInteger clock = new AtomicInteger();
    var runs = SideBySide.measure(3, clock::incrementAndGet, clock::incrementAndGet);
    assertThat(runs.ours()).containsExactly(1, 4, 5);
    assertThat(runs.baseline()).containsExactly(2, 3, 6);
  }

  @Test
  void mediansAreCompared() {
    var runs = new SideBySide<>(List.of(90.0, 1.0, 2.0), List.of(7.0, 0.1, 5.0, 8.0));
    assertThat(runs.compare("case", Unit.SECONDS, Double::doubleValue, TWICE))
        .isEqualTo(new Comparison("case", Unit.SECONDS, 2, 6, TWICE));
  }

  @Test
  void theTableSaysWhichTargetsWereMissed() {
    String table =
        Report.table(
            List.of(
                new Comparison("near", Unit.SECONDS, 1, 1.999, TWICE),
                new Comparison("fast", Unit.SECONDS, 1, 3, TWICE),
                new Comparison("size", Unit.MEGABYTES, 800, 4000, new Target.Under(800))));
    assertThat(table.lines().map(line -> line.replaceAll(" +", " ")))
        .containsExactly(
            "case ours baseline ratio target result",
            "near 1.00 s 2.00 s 1.99x 2.0x missed",
            "fast 1.00 s 3.00 s 3.00x 2.0x met",
            "size 800 MB 4,000 MB 5.00x under 800 MB missed");
  }

  @Test
  void drillsAreJudgedByTheMedianTheSlowestAndTheLargest() {
    List<Comparison> summary =
        DrillsBenchmark.summary(
            List.of(
                new Drilled(new Exercise("01-a", Path.of("")), 21, 700),
                new Drilled(new Exercise("02-b", Path.of("")), 1, 1200),
                new Drilled(new Exercise("03-c", Path.of("")), 7, 800)));

    assertThat(summary).extracting(Comparison::ours).containsExactly(7.0, 21.0, 1200.0);
    assertThat(summary).extracting(Comparison::met).containsExactly(true, false, false);
    assertThat(Report.table(summary)).contains("slowest: 01-a", "SS: 02-b");
  }

  @Test
  void aNameSelectsItsVariantsOnce() {
    assertThat(Benchmarks.select(List.of("Cluster", "cluster-3")))
        .extracting(Benchmark::name)
        .containsExactly("cluster-1", "cluster-3");
  }

  @Test
  void anUnknownNameListsTheKnownOnes() {
    assertThatThrownBy(() -> Benchmarks.select(List.of("clus")))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("\"clus\"", "cluster-1", "kafka-exec");
  }
}
