package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import workshop.support.Port;
import workshop.support.Processes;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;

/** A cluster that the workshop did not start, of any Kafka version. Its nodes share one JVM. */
final class OtherCluster implements AutoCloseable {
  private final int firstPort = FreePorts.range();

  /** Where users connect. */
  final String servers = Port.LOOPBACK + ":" + (firstPort + 1);

  final Admin owner;
  private final Process process;

  /**
   * @param jvm has Kafka on its class path
   * @param settings further lines for each broker's properties
   * @param format further options for {@code kafka-storage format}
   */
  OtherCluster(Jvm jvm, Path folder, int brokers, String settings, String... format)
      throws IOException {
    int controller = firstPort + 9;
    for (int id = 0; id < brokers; id++) {
      int port = firstPort + 2 * id;
      String roles = id == 0 ? "broker,controller" : "broker";
      String quorum = id == 0 ? ",CONTROLLER://127.0.0.1:" + controller : "";
      String node =
          """
          node.id=%1$d
          process.roles=%2$s
          listeners=OWNER://127.0.0.1:%3$d,USERS://127.0.0.1:%4$d%5$s
          advertised.listeners=OWNER://127.0.0.1:%3$d,USERS://127.0.0.1:%4$d
          controller.quorum.voters=0@127.0.0.1:%6$d
          log.dirs=data-%1$d
          controller.listener.names=CONTROLLER
          inter.broker.listener.name=OWNER
          listener.security.protocol.map=OWNER:PLAINTEXT,USERS:PLAINTEXT,CONTROLLER:PLAINTEXT
          auto.create.topics.enable=false
          group.initial.rebalance.delay.ms=0
          log.cleaner.dedupe.buffer.size=16777216
          offsets.topic.num.partitions=1
          offsets.topic.replication.factor=%7$d
          transaction.state.log.num.partitions=1
          transaction.state.log.replication.factor=%7$d
          transaction.state.log.min.isr=1
          """
              .formatted(id, roles, port, port + 1, quorum, controller, brokers);
      Files.writeString(folder.resolve(id + ".properties"), node + settings);
    }
    List<String> arguments = new ArrayList<>(List.of(Integer.toString(brokers)));
    arguments.addAll(List.of(format));
    Path log = folder.resolve("brokers.log");
    Path testClasses = Path.of("target/test-classes").toAbsolutePath();
    process =
        jvm.quickStart()
            .alsoOnClassPath(List.of(testClasses))
            .running(Nodes.class.getName(), arguments)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    OpenTerminal.SOON
        .failFast(() -> assertThat(process.isAlive()).as(() -> StateFiles.read(log)).isTrue())
        .until(() -> Port.probe(firstPort) == Port.KAFKA);
    owner = Admin.create(Map.of("bootstrap.servers", Port.LOOPBACK + ":" + firstPort));
    OpenTerminal.SOON.until(() -> owner.describeCluster().nodes().get().size() == brokers);
  }

  @Override
  public void close() {
    owner.close();
    process.destroyForcibly().onExit().join();
  }

  /** Formats and runs the nodes, until the test's JVM ends. */
  static final class Nodes {
    private Nodes() {}

    public static void main(String[] args) throws ReflectiveOperationException {
      Processes.whenEnded(ProcessHandle.current().parent().orElseThrow().pid(), Processes::halt);
      for (int id = 0; id < Integer.parseInt(args[0]); id++) {
        String file = id + ".properties";
        List<String> format =
            new ArrayList<>(List.of("format", "-t", "someone-elses-clusterA", "-c", file));
        format.addAll(List.of(args).subList(1, args.length));
        Class.forName("kafka.tools.StorageTool")
            .getMethod("execute", String[].class, PrintStream.class)
            .invoke(null, format.toArray(String[]::new), System.out);
        new Thread(() -> serve(file)).start();
      }
    }

    private static void serve(String file) {
      try {
        Class.forName("kafka.Kafka")
            .getMethod("main", String[].class)
            .invoke(null, (Object) new String[] {file});
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("Kafka did not start", e);
      }
    }
  }
}
