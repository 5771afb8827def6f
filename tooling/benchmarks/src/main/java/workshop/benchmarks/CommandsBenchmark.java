package workshop.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import workshop.support.ShellWords;

/** The commands that have no peer, from launch to exit, each compared with a time limit. */
final class CommandsBenchmark implements Benchmark {
  private record Command(String words, double limitInSeconds) {}

  private static final int ROUNDS = 3;

  /** In an order in which each finds what it needs. */
  private static final List<Command> COMMANDS =
      List.of(
          new Command("--help", 0.5),
          new Command("list", 0.5),
          new Command("hint 07", 0.5),
          new Command("solution 07", 0.5),
          new Command("reset --all --yes", 0.5),
          new Command("lab", 0.5),
          new Command("completion", 0.5),
          new Command("", 5),
          new Command("cluster ps", 0.5),
          new Command("cluster logs broker", 0.5),
          new Command("run 06 --solution", 3),
          new Command("check 03 --solution", 5),
          new Command("doctor", 3),
          new Command("cluster stop broker", 3),
          new Command("cluster start broker", 3),
          new Command("cluster down", 3),
          new Command("bundle bundle-%d.zip", 3));

  @Override
  public String name() {
    return "commands";
  }

  @Override
  public String description() {
    return "each other command of ./workshop, from its launch to its exit";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    Path root = sandbox.preparedCopy();
    Map<Command, List<Double>> times = new LinkedHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (Command command : COMMANDS) {
        double seconds = seconds(sandbox, root, command.words().formatted(round));
        times.computeIfAbsent(command, it -> new ArrayList<>()).add(seconds);
      }
    }
    List<Comparison> results = new ArrayList<>();
    times.forEach((command, all) ->
        results.add(
            Comparison.under(
                "./workshop " + command.words().replace("-%d", ""),
                Unit.SECONDS,
                SideBySide.median(all, Double::doubleValue),
                command.limitInSeconds())));
    for (String slow : List.of("demo", "check --all --solution")) {
      results.add(
          Comparison.under("./workshop " + slow, Unit.SECONDS, seconds(sandbox, root, slow), 90));
    }
    return results;
  }

  private static double seconds(Sandbox sandbox, Path root, String words) throws Exception {
    ProcessBuilder command =
        sandbox.launcher(
            root.resolve("workshop").toString(), ShellWords.split(words).toArray(String[]::new));
    return SideBySide.seconds(() -> sandbox.run(command.directory(root.toFile())));
  }
}
