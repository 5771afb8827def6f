package workshop.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import workshop.support.Platform;
import workshop.support.Processes;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Workspace;

/** {@code ./workshop bench}. It exits with 1 if a target was missed. */
public final class Benchmarks {
  private static final List<Benchmark> ALL =
      List.of(
          new ClusterBenchmark(1),
          new ClusterBenchmark(3),
          new KafkaExecBenchmark(),
          new GeneratorBenchmark(),
          new CommandsBenchmark(),
          new VerdictBenchmark("verdict-core", 1, 7, true, 3, 10),
          new VerdictBenchmark("verdict-production", 8, 17, false, 2, 2),
          new VerdictBenchmark("verdict-work", 18, 99, false, 3, 3),
          new DrillsBenchmark(),
          new DashboardBenchmark(),
          new RoomBenchmark(),
          new IncidentsBenchmark(),
          new CacheLoadBenchmark(),
          new FirstRunBenchmark(FirstRunBenchmark.Kind.CHECK),
          new FirstRunBenchmark(FirstRunBenchmark.Kind.GUIDED),
          new FirstRunBenchmark(FirstRunBenchmark.Kind.DOWNLOAD));

  private Benchmarks() {}

  public static void main(String[] args) throws Exception {
    Platform.ignoreUsersLocale();
    ProcessHandle.current()
        .parent()
        .ifPresent(cli -> Processes.whenEnded(cli.pid(), () -> System.exit(1)));
    try {
      if (List.of(args).equals(List.of("list"))) {
        ALL.forEach(it -> System.out.printf("%-22s%s%n", it.name(), it.description()));
      } else {
        System.exit(run(select(List.of(args))).stream().allMatch(Comparison::met) ? 0 : 1);
      }
    } catch (SetupException e) {
      System.err.println(e.getMessage());
      System.exit(SetupException.EXIT_STATUS);
    }
  }

  static List<Benchmark> select(List<String> names) {
    return names.isEmpty()
        ? ALL
        : names.stream().flatMap(name -> named(name).stream()).distinct().toList();
  }

  private static List<Benchmark> named(String name) {
    String prefix = name.strip().toLowerCase(Locale.ROOT) + "-";
    List<Benchmark> found =
        ALL.stream().filter(it -> (it.name() + "-").startsWith(prefix)).toList();
    if (found.isEmpty()) {
      throw new SetupException(
          "There is no benchmark named \"" + TerminalText.printable(name) + "\".",
          "Name one of these: " + String.join(", ", ALL.stream().map(Benchmark::name).toList()));
    }
    return found;
  }

  private static List<Comparison> run(List<Benchmark> chosen) throws Exception {
    if (Platform.IS_WINDOWS) {
      throw new SetupException(
          "The benchmarks use the shell launchers and ps.", "Run them on Linux, macOS or WSL.");
    }
    System.out.println(Report.machine());
    List<Comparison> results = new ArrayList<>();
    try {
      for (Benchmark benchmark : chosen) {
        System.out.println(benchmark.name() + ": " + benchmark.description());
        try (Sandbox sandbox = new Sandbox(Workspace.current())) {
          results.addAll(benchmark.run(sandbox));
        }
      }
    } finally {
      // A benchmark that cannot run here must not cost the results of those before it.
      if (!results.isEmpty()) {
        System.out.println();
        System.out.print(Report.table(results));
      }
    }
    return results;
  }
}
