package workshop.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import workshop.benchmarks.Watch.Stage;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;

/** From each solution's quick verdict to its last drill, and the guided mode's memory meanwhile. */
final class DrillsBenchmark implements Benchmark {
  private static final int CHECKS = 3;
  private static final double MEDIAN_SECONDS = 8;
  private static final double SLOWEST_SECONDS = 20;
  private static final double MEGABYTES = 1000;

  record Drilled(Exercise exercise, double seconds, double megabytes) {}

  @Override
  public String name() {
    return "drills";
  }

  @Override
  public String description() {
    return "quick verdict to last drill in ./workshop watch, and memory with your broker";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    Path root = sandbox.preparedCopy();
    sandbox.run(Watch.workshop(root, "reset", "--all", "--yes"));
    // The guided mode is a watch beside the attendee's own broker.
    sandbox.run(sandbox.launcher("workshop", "cluster", "up", "--brokers=1"));
    long broker = sandbox.clusters().require().ps().get(0).pid().orElseThrow();

    List<Drilled> all = new ArrayList<>();
    for (Exercise exercise : Course.in(root).exercises()) {
      all.add(measure(sandbox, exercise, broker));
    }
    return summary(all);
  }

  static List<Comparison> summary(List<Drilled> all) {
    Drilled slowest = all.stream().max(Comparator.comparingDouble(Drilled::seconds)).orElseThrow();
    Drilled largest =
        all.stream().max(Comparator.comparingDouble(Drilled::megabytes)).orElseThrow();
    return List.of(
        Comparison.under(
            "drills, the median exercise",
            Unit.SECONDS,
            SideBySide.median(all, Drilled::seconds),
            MEDIAN_SECONDS),
        Comparison.under(
            "drills, the slowest: " + slowest.exercise(),
            Unit.SECONDS,
            slowest.seconds(),
            SLOWEST_SECONDS),
        Comparison.under(
            "guided mode, peak " + PeakMemory.MEASURE + ": " + largest.exercise(),
            Unit.MEGABYTES,
            largest.megabytes(),
            MEGABYTES));
  }

  static Drilled measure(Sandbox sandbox, Exercise exercise, long broker) throws Exception {
    try (Watch watch = new Watch(sandbox, exercise, exercise.solution());
        PeakMemory memory =
            new PeakMemory(() ->
                Stream.concat(Stream.of(broker), watch.processes().map(ProcessHandle::pid))
                    .toList())) {
      List<Double> times = new ArrayList<>();
      watch.expect(Stage.DRILLS_BEGAN);
      times.add(SideBySide.seconds(() -> watch.expect(Stage.PASSED)));
      while (times.size() < CHECKS) {
        watch.saveAndExpect(Stage.DRILLS_BEGAN);
        times.add(SideBySide.seconds(() -> watch.expect(Stage.PASSED)));
      }
      double megabytes = memory.megabytes();
      System.out.printf(
          "  %s: %s s, %.0f MB%n",
          exercise, times.stream().map("%.2f"::formatted).toList(), megabytes);
      return new Drilled(exercise, SideBySide.median(times, Double::doubleValue), megabytes);
    }
  }
}
