package workshop.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** Remembers in which order a workspace's clusters were last used. */
record UsedClusters(Workspace workspace) {
  /** One of the four clusters. Each has its own topics. */
  record Choice(int brokers, boolean inCompose) {
    static final List<Choice> ALL =
        List.of(
            new Choice(1, false), new Choice(3, false), new Choice(1, true), new Choice(3, true));

    static Choice of(Cluster cluster) {
      return new Choice(cluster.brokers().size(), cluster instanceof ComposeCluster);
    }

    private String line() {
      return (inCompose ? "compose " : "local ") + brokers;
    }
  }

  /** The latest comes first. */
  List<Choice> list() {
    return StateFiles.read(file())
        .lines()
        .flatMap(line -> Choice.ALL.stream().filter(choice -> choice.line().equals(line)))
        .toList();
  }

  void note(Cluster cluster) {
    // Two threads would write the same draft file.
    synchronized (UsedClusters.class) {
      List<Choice> before = list();
      List<Choice> after =
          Stream.concat(Stream.of(Choice.of(cluster)), before.stream()).distinct().toList();
      try {
        if (!after.equals(before)) {
          StateFiles.write(
              file(), after.stream().map(it -> it.line() + "\n").collect(Collectors.joining()));
        }
      } catch (SetupException ignored) {
        // A cluster on a full disk must still be found, stopped and deleted.
      }
    }
  }

  private Path file() {
    return LocalCluster.home(workspace).resolve("used");
  }
}
