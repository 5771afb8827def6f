package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import workshop.cluster.Clusters;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * Clears a {@link Sandbox} away when standard input ends, which it does even if the benchmark is
 * killed. Until then, each line of input is the id of a process that the sandbox has started.
 */
public final class Sweeper {
  private Sweeper() {}

  public static void main(String[] args) {
    Workspace sandbox = Workspace.current().withState(Path.of(args[0]));
    // All of the work is done in the hook, where Ctrl-C cannot cut it short.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> sweep(sandbox)));
    System.out.println("ready");
  }

  private static void sweep(Workspace sandbox) {
    // A handle is taken at once and knows when its process began, so a reused id is never killed.
    List<ProcessHandle> started =
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
            .lines()
            .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
            .toList();
    List<ProcessHandle> living =
        started.stream()
            .filter(ProcessHandle::isAlive)
            .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
            .toList();
    living.forEach(ProcessHandle::destroyForcibly);
    // Nodes are found by their folders, so the port plays no part.
    new Clusters(sandbox, FreePorts.range()).downLocal(true);
    StateFiles.delete(sandbox.state());
  }
}
