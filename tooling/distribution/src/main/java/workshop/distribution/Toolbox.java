package workshop.distribution;

import static workshop.distribution.Tool.Trait.BROKER_LIST_ONLY;
import static workshop.distribution.Tool.Trait.HAS_POSITIONAL_FORM;
import static workshop.distribution.Tool.Trait.NEEDS_ITS_TOPIC;
import static workshop.distribution.Tool.Trait.NEEDS_NO_ARGUMENTS;
import static workshop.distribution.Tool.Trait.OFFLINE;
import static workshop.distribution.Tool.Trait.OPTIONS_FOLLOW_SUBCOMMAND;
import static workshop.distribution.Tool.Trait.TRACES_ON_STDOUT;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import workshop.support.SetupException;
import workshop.support.TerminalText;

/** The client and admin tools in the {@code bin} folder of Kafka's distribution. */
final class Toolbox {
  private static final String TOOLS = "org.apache.kafka.tools.";
  private static final double LEAST_LIKENESS = 0.4;

  static final List<Tool> ALL =
      List.of(
          new Tool("kafka-acls", TOOLS + "AclCommand", TRACES_ON_STDOUT),
          new Tool(
              "kafka-broker-api-versions", TOOLS + "BrokerApiVersionsCommand", NEEDS_NO_ARGUMENTS),
          new Tool("kafka-client-metrics", TOOLS + "ClientMetricsCommand"),
          new Tool("kafka-cluster", TOOLS + "ClusterTool", OPTIONS_FOLLOW_SUBCOMMAND),
          new Tool("kafka-configs", TOOLS + "ConfigCommand"),
          new Tool("kafka-console-consumer", TOOLS + "consumer.ConsoleConsumer", NEEDS_ITS_TOPIC),
          new Tool("kafka-console-producer", TOOLS + "ConsoleProducer", NEEDS_ITS_TOPIC),
          new Tool(
              "kafka-console-share-consumer",
              TOOLS + "consumer.ConsoleShareConsumer",
              NEEDS_ITS_TOPIC),
          new Tool("kafka-consumer-groups", TOOLS + "consumer.group.ConsumerGroupCommand"),
          new Tool("kafka-consumer-perf-test", TOOLS + "ConsumerPerformance", NEEDS_ITS_TOPIC),
          new Tool("kafka-delegation-tokens", TOOLS + "DelegationTokenCommand"),
          new Tool("kafka-delete-records", TOOLS + "DeleteRecordsCommand"),
          new Tool("kafka-dump-log", TOOLS + "DumpLogSegments", OFFLINE),
          new Tool("kafka-e2e-latency", TOOLS + "EndToEndLatency", HAS_POSITIONAL_FORM),
          new Tool("kafka-features", TOOLS + "FeatureCommand"),
          new Tool("kafka-get-offsets", TOOLS + "GetOffsetShell"),
          new Tool("kafka-groups", TOOLS + "GroupsCommand"),
          new Tool("kafka-jmx", TOOLS + "JmxTool", OFFLINE),
          new Tool("kafka-leader-election", TOOLS + "LeaderElectionCommand"),
          new Tool("kafka-log-dirs", TOOLS + "LogDirsCommand"),
          new Tool("kafka-metadata-quorum", TOOLS + "MetadataQuorumCommand"),
          new Tool("kafka-metadata-shell", "org.apache.kafka.shell.MetadataShell", OFFLINE),
          new Tool("kafka-producer-perf-test", TOOLS + "ProducerPerformance", NEEDS_ITS_TOPIC),
          new Tool("kafka-reassign-partitions", TOOLS + "reassign.ReassignPartitionsCommand"),
          new Tool(
              "kafka-replica-verification",
              TOOLS + "ReplicaVerificationTool",
              BROKER_LIST_ONLY,
              NEEDS_NO_ARGUMENTS),
          new Tool("kafka-server-start", "workshop.distribution.ForegroundBroker", OFFLINE),
          new Tool(
              "kafka-share-consumer-perf-test",
              TOOLS + "ShareConsumerPerformance",
              NEEDS_ITS_TOPIC),
          new Tool("kafka-share-groups", TOOLS + "consumer.group.ShareGroupCommand"),
          new Tool("kafka-storage", "kafka.tools.StorageTool", OFFLINE),
          new Tool("kafka-streams-application-reset", TOOLS + "StreamsResetter"),
          new Tool("kafka-streams-groups", TOOLS + "streams.StreamsGroupCommand"),
          new Tool("kafka-topics", TOOLS + "TopicCommand"),
          new Tool("kafka-transactions", TOOLS + "TransactionsCommand"),
          new Tool("kafka-verifiable-consumer", TOOLS + "VerifiableConsumer", NEEDS_ITS_TOPIC),
          new Tool("kafka-verifiable-producer", TOOLS + "VerifiableProducer", NEEDS_ITS_TOPIC),
          new Tool(
              "kafka-verifiable-share-consumer",
              TOOLS + "VerifiableShareConsumer",
              NEEDS_ITS_TOPIC),
          new Tool("connect-internal-topics", TOOLS + "ConnectInternalTopics", OFFLINE),
          new Tool("connect-plugin-path", TOOLS + "ConnectPluginPath", OFFLINE),
          new Tool("connect-standalone", "workshop.distribution.ConnectWorker", OFFLINE));

  private Toolbox() {}

  /** The tool of this name, which may be written as a path to its script. */
  static Tool find(String typed) {
    String name = nameOf(typed);
    for (Tool tool : ALL) {
      if (tool.name().equals(name)) {
        return tool;
      }
    }
    throw switch (name) {
      case "kafka-server-stop" ->
          new SetupException(
              name + " is left out: the workshop starts and stops its own brokers.",
              "Use: ./workshop cluster up, stop, start or down");
      case "connect-distributed", "connect-mirror-maker", "trogdor" ->
          new SetupException(
              name
                  + " starts a server, and of those only connect-standalone and kafka-server-start run here.",
              "List the tools with: ./kafka-exec.sh --help");
      default -> unknown(name);
    };
  }

  static String nameOf(String script) {
    return script.replaceAll("^.*[/\\\\]|\\.(sh|bat)$", "");
  }

  private static SetupException unknown(String name) {
    Tool closest =
        ALL.stream().max(Comparator.comparingDouble(t -> likeness(name, t.name()))).orElseThrow();
    boolean close = likeness(name, closest.name()) >= LEAST_LIKENESS;
    return new SetupException(
        "Kafka has no tool named \"" + TerminalText.printable(name) + "\".",
        (close ? "Did you mean " + closest.name() + "? " : "")
            + "List the tools with: ./kafka-exec.sh --help");
  }

  /** The share of their letter pairs that two names have in common, from 0 to 1. */
  private static double likeness(String one, String other) {
    Set<String> shared = letterPairs(one);
    Set<String> others = letterPairs(other);
    int total = shared.size() + others.size();
    shared.retainAll(others);
    return 2.0 * shared.size() / total;
  }

  private static Set<String> letterPairs(String name) {
    String telling = " " + name.replace("kafka-", "") + " ";
    Set<String> pairs = new HashSet<>();
    for (int i = 0; i + 2 <= telling.length(); i++) {
      pairs.add(telling.substring(i, i + 2));
    }
    return pairs;
  }
}
