package workshop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.utils.internals.Exit;
import workshop.support.Platform;
import workshop.workspace.ActiveIncident;
import workshop.workspace.Workspace;

/**
 * Runs the common tools in one JVM, so that a class archive made of it speeds them all up. It
 * leaves a topic and a group behind: point KAFKA_BOOTSTRAP_SERVERS at a broker that is thrown away.
 */
public final class ToolsRehearsal {
  private static final List<String> COMMANDS =
      List.of(
          "kafka-topics --create --if-not-exists --topic rehearsal --partitions 1",
          "kafka-topics --list",
          "kafka-console-producer --topic rehearsal --sync --command-property retry.backoff.ms=10",
          "kafka-console-consumer --topic rehearsal --group rehearsal --from-beginning"
              + " --max-messages 1 --timeout-ms 20000 --command-property fetch.max.wait.ms=10"
              + " --command-property retry.backoff.ms=10",
          "kafka-topics --describe --topic rehearsal",
          "kafka-consumer-groups --list",
          "kafka-consumer-groups --describe --group rehearsal",
          "kafka-configs --describe --topic rehearsal",
          "kafka-get-offsets --topic rehearsal");

  private ToolsRehearsal() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Platform.ignoreUsersLocale();
    // Every tool asks this, though no incident may take a rehearsal's commands.
    var _ = ActiveIncident.in(Workspace.current());
    PrintStream errors = System.err;
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    System.setIn(new ByteArrayInputStream("A record\n".getBytes(UTF_8)));
    System.setOut(nowhere);
    try {
      for (String command : COMMANDS) {
        System.setErr(nowhere);
        Exit.setExitProcedure((status, message) -> {
          if (status != 0) {
            errors.println("The rehearsal failed at: " + command);
            System.exit(status);
          }
        });
        KafkaExec.run(Optional.empty(), command);
      }
    } finally {
      System.setErr(errors);
    }
  }
}
