package workshop.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import workshop.benchmarks.Watch.Stage;
import workshop.checks.catalogue.Entry;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.harness.ProgramLauncher;

/**
 * From a save to its quick verdict, for the exercises numbered from {@code first} to {@code last}.
 * The baseline also stops before the drills.
 *
 * @param alsoFailing whether each exercise's first catalogued mistake that fails a quick behaviour
 *     is timed too
 * @param eachAtLeast the ratio that every case must reach
 * @param medianAtLeast the ratio that the median case must reach
 */
record VerdictBenchmark(
    String name, int first, int last, boolean alsoFailing, double eachAtLeast, double medianAtLeast)
    implements Benchmark {
  private static final int SAVES = 3;

  @Override
  public String description() {
    return "save to quick verdict in ./workshop watch, compared with mvn test on a new broker";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    Path root = sandbox.preparedCopy();
    sandbox.run(Watch.workshop(root, "reset", "--all", "--yes"));
    sandbox.run(
        new ProcessBuilder("mvn", "-B", "-q", "test", "-Dtest=none").directory(root.toFile()));

    List<Comparison> results = new ArrayList<>();
    for (Exercise exercise : Course.in(root).exercises()) {
      int number = Integer.parseInt(exercise.number());
      if (number >= first && number <= last) {
        results.add(compare(sandbox, exercise, exercise.solution(), true));
        if (alsoFailing) {
          results.add(compare(sandbox, exercise, quickMistake(sandbox, exercise), false));
        }
      }
    }
    Comparison median =
        results.stream()
            .sorted(Comparator.comparingDouble(Comparison::ratio))
            .toList()
            .get((results.size() - 1) / 2);
    results.add(
        new Comparison(
            "the median case",
            Unit.SECONDS,
            median.ours(),
            median.baseline(),
            new Target.Times(medianAtLeast)));
    return results;
  }

  /** The baseline runs once: it is slow enough for that to settle the ratio. */
  private Comparison compare(Sandbox sandbox, Exercise exercise, Sources sources, boolean passes)
      throws Exception {
    List<Double> ours = watch(sandbox, exercise, sources, passes);
    double baseline = maven(sandbox, exercise, sources, passes);
    System.out.printf(
        "  %s: %s s, beside %.2f s%n",
        exercise, ours.stream().map("%.2f"::formatted).toList(), baseline);
    return new SideBySide<>(ours, List.of(baseline))
        .compare(
            exercise.name() + (passes ? ", passing" : ", failing"),
            Unit.SECONDS,
            Double::doubleValue,
            new Target.Times(eachAtLeast));
  }

  private static List<Double> watch(
      Sandbox sandbox, Exercise exercise, Sources sources, boolean passes) throws Exception {
    try (Watch watch = new Watch(sandbox, exercise, sources)) {
      Stage quickVerdict = passes ? Stage.DRILLS_BEGAN : Stage.FAILED;
      watch.expect(quickVerdict);
      List<Double> times = new ArrayList<>();
      for (int save = 0; save < SAVES; save++) {
        if (passes) {
          watch.expect(Stage.PASSED);
        }
        times.add(watch.saveAndExpect(quickVerdict));
      }
      return times;
    }
  }

  /** A mistake that only a drill finds has a quick verdict that passes. */
  private static Sources quickMistake(Sandbox sandbox, Exercise exercise) throws Exception {
    for (Entry entry : Entry.of(exercise)) {
      if (entry.kind() == Entry.Kind.MISTAKE) {
        try (Watch watch = new Watch(sandbox, exercise, entry.sources())) {
          if (watch.next() == Stage.FAILED) {
            return entry.sources();
          }
        }
      }
    }
    throw new IllegalStateException("No mistake of " + exercise + " fails a quick behaviour.");
  }

  private static double maven(Sandbox sandbox, Exercise exercise, Sources sources, boolean passes)
      throws Exception {
    Watch.edited(sources, "maven").writeTo(exercise.folder());
    try (StockKafka kafka = new StockKafka(sandbox, 1)) {
      ProcessBuilder test =
          new ProcessBuilder(
              "mvn",
              "-B",
              "-o",
              "test",
              "-pl",
              "tooling/checks",
              "-am",
              "-Dtest=CheckMyExercise#lastEdited",
              "-Dmaven.test.failure.ignore",
              "-DwithoutDrills=true",
              "-Dexercise=" + exercise.name(),
              "-Dbroker=" + kafka.bootstrapServers());
      return SideBySide.seconds(() -> {
        kafka.start();
        String output =
            sandbox.run(ProgramLauncher.isolate(test).directory(exercise.root().toFile()));
        if (!output.contains("Tests run: 1, Failures: " + (passes ? 0 : 1) + ", Errors: 0")) {
          throw new IllegalStateException("The baseline's verdict is wrong: " + output);
        }
      });
    }
  }
}
