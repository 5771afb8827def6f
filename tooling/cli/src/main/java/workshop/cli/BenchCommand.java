package workshop.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

@Command(name = "bench", description = "Run the benchmarks on this machine.")
final class BenchCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "NAME",
      description = "Which benchmarks; all if none. \"list\" names them.")
  List<String> names = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Workspace workspace = Workspace.current();
    Path build =
        workspace.root().resolve("tooling/launcher/src/main/java/workshop/launcher/Build.java");
    // The peers are large downloads, so they are built only now.
    int status =
        run(
            new Jvm(workspace, Workshop.ARCHIVE.artifactId())
                .quickStart()
                .running(build.toString(), List.of(workspace.root().toString(), "benchmarks")));
    if (status != 0) {
      return status;
    }
    new ClassArchives(workspace).makeFirst();
    return run(
        new Jvm(workspace, "workshop-benchmarks").running("workshop.benchmarks.Benchmarks", names));
  }

  private static int run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.inheritIO().start();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              process.destroy();
              process.onExit().join();
            }));
    return process.waitFor();
  }
}
