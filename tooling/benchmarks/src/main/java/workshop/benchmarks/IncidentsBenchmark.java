package workshop.benchmarks;

import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import workshop.cluster.Clusters;
import workshop.incidents.IncidentFolder;
import workshop.workspace.ActiveIncident;

/** Each incident once: its start, a check with no repair, and its memory. */
final class IncidentsBenchmark implements Benchmark {
  private static final double SECONDS_AT_MOST = 15;
  private static final double MEGABYTES_AT_MOST = 1500;

  private record Run(String name, double start, double check, double megabytes, double scaledUp) {}

  @Override
  public String name() {
    return "incidents";
  }

  @Override
  public String description() {
    return "./workshop incident start and check, and an incident's memory, against their limits";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    // For the class archives, which are made once for each build.
    sandbox.run(sandbox.launcher("workshop", "check", "1", "--solution"));
    List<Run> runs = new ArrayList<>();
    for (IncidentFolder incident : IncidentFolder.allIn(sandbox.workspace().root())) {
      runs.add(play(sandbox, incident.name()));
    }
    String memory = "memory (" + PeakMemory.MEASURE + ")";
    return List.of(
        Comparison.under(
            "start, median", Unit.SECONDS, SideBySide.median(runs, Run::start), SECONDS_AT_MOST),
        worst("start", runs, Unit.SECONDS, Run::start, SECONDS_AT_MOST),
        Comparison.under(
            "check, median", Unit.SECONDS, SideBySide.median(runs, Run::check), SECONDS_AT_MOST),
        worst("check", runs, Unit.SECONDS, Run::check, SECONDS_AT_MOST),
        worst(memory, runs, Unit.MEGABYTES, Run::megabytes, MEGABYTES_AT_MOST),
        worst(memory + " when scaled up", runs, Unit.MEGABYTES, Run::scaledUp, MEGABYTES_AT_MOST));
  }

  private static Run play(Sandbox sandbox, String name) throws Exception {
    double start = SideBySide.seconds(() -> sandbox.run(command(sandbox, "start", name)));
    ActiveIncident incident = ActiveIncident.in(sandbox.workspace()).orElseThrow();
    double check = SideBySide.seconds(() -> requireFailedCheck(sandbox));
    double megabytes = megabytesOf(incident);
    long others =
        ProcessHandle.of(incident.pid())
            .orElseThrow()
            .children()
            .filter(IncidentsBenchmark::isNotBilling)
            .count();
    sandbox.run(command(sandbox, "scale", "billing", Long.toString(8 - others)));
    double scaledUp = megabytesOf(incident);
    sandbox.run(command(sandbox, "end"));
    return new Run(name, start, check, megabytes, scaledUp);
  }

  private static boolean isNotBilling(ProcessHandle service) {
    return !service.info().commandLine().orElse("").contains(" billing ");
  }

  private static void requireFailedCheck(Sandbox sandbox) throws Exception {
    int status =
        sandbox.start(command(sandbox, "check").redirectOutput(Redirect.DISCARD)).waitFor();
    if (status != 1) {
      throw new IllegalStateException("With no repair, a check ended with status " + status);
    }
  }

  private static double megabytesOf(ActiveIncident incident) {
    List<Long> pids = new ArrayList<>(List.of(incident.pid()));
    ProcessHandle.of(incident.pid())
        .orElseThrow()
        .children()
        .forEach(service -> pids.add(service.pid()));
    new Clusters(incident.cluster(), incident.brokerPort())
        .require()
        .ps()
        .forEach(node -> node.pid().ifPresent(pids::add));
    return new PeakMemory(() -> pids).megabytes();
  }

  private static ProcessBuilder command(Sandbox sandbox, String... words) {
    return sandbox.launcher(
        "workshop", Stream.concat(Stream.of("incident"), Stream.of(words)).toArray(String[]::new));
  }

  private static Comparison worst(
      String what, List<Run> runs, Unit unit, ToDoubleFunction<Run> figure, double limit) {
    Run worst = runs.stream().max(Comparator.comparingDouble(figure)).orElseThrow();
    return Comparison.under(
        what + ", most (" + worst.name() + ")", unit, figure.applyAsDouble(worst), limit);
  }
}
