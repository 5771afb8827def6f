package workshop.workspace;

import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.support.Port;

/**
 * The cluster of an incident or a lab, as another command finds it.
 *
 * @param user "An incident" or "A lab"
 * @param workspace the same checkout, with that cluster as its state
 */
public record TemporaryCluster(String user, Workspace workspace, int brokerPort) {
  /** A lab's comes first, as it is over sooner than an incident's. */
  public static Optional<TemporaryCluster> in(Workspace home) {
    return ofALab(home).or(() -> ActiveIncident.in(home).map(ActiveIncident::temporaryCluster));
  }

  /** In the lab's process. It can be found until the returned file is closed, or the lab dies. */
  public static FileChannel announceLab(Workspace home, Path state, int brokerPort) {
    FileChannel lock = StateFiles.lockAsThisProcess(labLock(home));
    StateFiles.write(labNote(home), ProcessHandle.current().pid() + " " + brokerPort + " " + state);
    return lock;
  }

  private static Optional<TemporaryCluster> ofALab(Workspace home) {
    return Optional.of(
            Pattern.compile("(\\d{1,18}) (\\d{1,5}) (.+)").matcher(StateFiles.read(labNote(home))))
        .filter(Matcher::matches)
        .filter(note -> StateFiles.isLockedBy(Long.parseLong(note.group(1)), labLock(home)))
        .map(note ->
            new TemporaryCluster(
                "A lab", home.withState(Path.of(note.group(3))), Integer.parseInt(note.group(2))));
  }

  private static Path labNote(Workspace home) {
    return home.state().resolve("lab.note");
  }

  private static Path labLock(Workspace home) {
    return home.state().resolve("lab.lock");
  }

  /** They replace the user's own, which may name a cluster that a whole room shares. */
  public Map<String, String> variables() {
    return Map.of(
        "WORKSHOP_BROKER_PORT", Integer.toString(brokerPort),
        "KAFKA_BOOTSTRAP_SERVERS", "",
        "WORKSHOP_CLIENT_CONFIG", "",
        "WORKSHOP_PREFIX", "");
  }

  /** What a command says when it goes there. */
  public String notice() {
    return "%s is on, so this uses its cluster (%s:%s), and not yours."
        .formatted(user, Port.LOOPBACK, brokerPort);
  }
}
