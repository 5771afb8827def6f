package workshop.workspace;

import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import workshop.support.Settings;

/**
 * The incident that is on, as any command finds it. Its supervisor writes a note, and holds a lock
 * for as long as it lives. So after a kill or a reboot, a note that is left means nothing.
 *
 * @param cluster the same checkout, with the incident's cluster as its state
 * @param supervisor the address at which the supervisor takes requests
 */
public record ActiveIncident(long pid, int brokerPort, String supervisor, Workspace cluster) {
  /** Set for the commands of a lab, which has chosen its cluster already. */
  public static final String IGNORE = "WORKSHOP_IGNORE_INCIDENT";

  /** Has the note, the page and the services' settings. */
  public static Path folder(Workspace workspace) {
    return workspace.state().resolve("incident");
  }

  /** Not for the supervisor's JVM, which would lose its lock. */
  public static Optional<ActiveIncident> in(Workspace workspace) {
    return Settings.alone(IGNORE).isPresent()
        ? Optional.empty()
        : lastNoted(workspace).filter(incident -> incident.holdsLock(workspace));
  }

  /** The same, even if it has been killed. */
  public static Optional<ActiveIncident> lastNoted(Workspace workspace) {
    List<String> lines = StateFiles.read(note(workspace)).lines().toList();
    if (!String.join("|", lines).matches("\\d{1,18}\\|\\d{1,5}\\|[^|]+\\|[\\w-]+")) {
      return Optional.empty();
    }
    return Optional.of(
        new ActiveIncident(
            Long.parseLong(lines.get(0)),
            Integer.parseInt(lines.get(1)),
            lines.get(2),
            workspace.withState(workspace.scratchHome().resolve(lines.get(3)))));
  }

  /** In the supervisor. The incident is on until the returned file is closed. */
  public FileChannel announce(Workspace workspace) {
    FileChannel lock = StateFiles.lockAsThisProcess(lock(workspace));
    StateFiles.write(
        note(workspace),
        "%s\n%s\n%s\n%s\n".formatted(pid, brokerPort, supervisor, cluster.state().getFileName()));
    return lock;
  }

  public TemporaryCluster temporaryCluster() {
    return new TemporaryCluster("An incident", cluster, brokerPort);
  }

  public boolean hasPort(int port) {
    return port >= brokerPort && port < brokerPort + FreePorts.RANGE;
  }

  private boolean holdsLock(Workspace workspace) {
    return StateFiles.isLockedBy(pid, lock(workspace));
  }

  private static Path note(Workspace workspace) {
    return folder(workspace).resolve(".note");
  }

  private static Path lock(Workspace workspace) {
    return workspace.state().resolve("incident.lock");
  }
}
