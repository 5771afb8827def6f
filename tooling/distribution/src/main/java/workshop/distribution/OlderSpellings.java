package workshop.distribution;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import workshop.support.SetupException;

/**
 * What older tutorials type and Kafka has removed. A tool would answer with its whole usage, or a
 * missing class. The same list is in {@code docs/reference/older-tutorials.md}, and a test compares
 * the two.
 */
final class OlderSpellings {
  /**
   * One spelling that was removed.
   *
   * @param tools a pattern for the tools in which it is an error. Others may still have it
   * @param old an option with its dashes, the name of a class, or that of a tool
   */
  record Change(String tools, String old, String advice) {}

  private static final String ANY = ".*";
  private static final String SERVERS =
      "Use --bootstrap-server, or leave it out for the workshop's cluster.";
  private static final String CONSUMER = "kafka-console-(share-)?consumer";
  private static final String FORMATTERS = "org.apache.kafka.tools.consumer.";
  private static final String OUR_CLUSTER = "Kafka needs no ZooKeeper: use ./workshop cluster up";

  static final List<Change> ALL =
      List.of(
          new Change(
              ANY,
              "--zookeeper",
              "Use --bootstrap-server with a broker's address, or leave it out for the workshop's cluster."),
          new Change(
              "(?!kafka-(reassign-partitions|log-dirs|replica-verification)$).*",
              "--broker-list",
              SERVERS),
          new Change("kafka-streams-application-reset", "--bootstrap-servers", SERVERS),
          new Change("kafka-acls", "--authorizer", SERVERS),
          new Change("kafka-acls", "--authorizer-properties", SERVERS),
          new Change(ANY, "--zk-tls-config-file", "Use --command-config."),
          new Change(ANY, "--new-consumer", "Leave it out."),
          new Change(ANY, "--new-producer", "Leave it out."),
          new Change(CONSUMER, "--whitelist", "Use --include."),
          new Change(CONSUMER, "--blacklist", "Use --include, for the topics that you want."),
          new Change("kafka-replica-verification", "--topic-white-list", "Use --topics-include."),
          new Change("kafka-consumer-perf-test", "--threads", "Leave it out."),
          new Change("kafka-consumer-perf-test", "--num-fetch-threads", "Leave it out."),
          new Change("kafka-get-offsets", "--offsets", "Leave it out."),
          new Change("kafka-get-offsets", "--max-wait-ms", "Leave it out."),
          formatter("kafka.tools.DefaultMessageFormatter"),
          formatter("kafka.tools.LoggingMessageFormatter"),
          formatter("kafka.tools.NoOpMessageFormatter"),
          formatter("kafka.coordinator.group.GroupMetadataManager$OffsetsMessageFormatter"),
          formatter("kafka.coordinator.group.GroupMetadataManager$GroupMetadataMessageFormatter"),
          formatter("kafka.coordinator.transaction.TransactionLog$TransactionLogMessageFormatter"),
          moved("kafka.tools.ConsoleProducer$LineMessageReader", "org.apache.kafka.tools."),
          moved("kafka.serializer.StringDecoder", "org.apache.kafka.tools.api."),
          moved("kafka.serializer.DefaultDecoder", "org.apache.kafka.tools.api."),
          moved("kafka.serializer.LongDecoder", "org.apache.kafka.tools.api."),
          moved("kafka.serializer.IntegerDecoder", "org.apache.kafka.tools.api."),
          tool(
              "kafka-preferred-replica-election",
              "kafka-leader-election --election-type preferred"),
          tool("kafka-consumer-offset-checker", "kafka-consumer-groups --describe"),
          tool("kafka-simple-consumer-shell", "kafka-console-consumer --partition"),
          tool("kafka-list-topic", "kafka-topics --list"),
          tool("kafka-create-topic", "kafka-topics --create"),
          new Change(
              ANY, "kafka-mirror-maker", "Use connect-mirror-maker, in Kafka's own download."),
          tool("zookeeper-shell", "kafka-metadata-shell"),
          new Change(ANY, "zookeeper-server-start", OUR_CLUSTER),
          new Change(ANY, "zookeeper-server-stop", OUR_CLUSTER),
          new Change(ANY, "zookeeper-security-migration", OUR_CLUSTER));

  /** Classes that older tutorials run, whose successors have another name. */
  private static final Map<String, String> RENAMED_CLASSES =
      Map.of(
          "ConsumerOffsetChecker", "kafka-consumer-offset-checker",
          "SimpleConsumerShell", "kafka-simple-consumer-shell",
          "PreferredReplicaLeaderElectionCommand", "kafka-preferred-replica-election",
          "MirrorMaker", "kafka-mirror-maker");

  private OlderSpellings() {}

  /** Throws if the command, a tool and its arguments, has any. Names all of them at once. */
  static void refuseIn(List<String> command) {
    String tool = Toolbox.nameOf(command.getFirst());
    Arguments arguments = new Arguments(command.subList(1, command.size()));
    if (tool.equals("kafka-run-class")) {
      throw runClass(arguments.words());
    }
    List<Change> found = ALL.stream().filter(change -> isIn(change, tool, arguments)).toList();
    if (!found.isEmpty()) {
      throw new SetupException(
          "Kafka has removed "
              + found.stream().map(Change::old).collect(Collectors.joining(" and "))
              + ". See docs/reference/older-tutorials.md.",
          found.stream()
              .map(it -> found.size() == 1 ? it.advice() : it.old() + ": " + it.advice())
              .collect(Collectors.joining(" ")));
    }
  }

  private static boolean isIn(Change change, String tool, Arguments arguments) {
    return change.old().equals(tool)
        || (tool.matches(change.tools())
            && arguments.options().stream().anyMatch(option -> isIn(change, option)));
  }

  private static boolean isIn(Change change, Map.Entry<String, String> option) {
    // By its last name, as some classes have moved more than once.
    return change.old().equals("--" + option.getKey())
        || (option.getKey().matches("formatter|line-reader|(key|value)-decoder-class")
            && option.getValue().startsWith("kafka.")
            && lastNameOf(option.getValue()).equals(lastNameOf(change.old())));
  }

  private static SetupException runClass(List<String> words) {
    String name =
        words.stream()
            .filter(word -> word.contains("kafka."))
            .findFirst()
            .map(OlderSpellings::lastNameOf)
            .orElse("");
    String advice =
        Toolbox.ALL.stream()
            .filter(tool -> lastNameOf(tool.mainClass()).equals(name))
            .map(tool -> "Use " + tool.name() + ".")
            .findFirst()
            .or(() ->
                ALL.stream()
                    .filter(change -> change.old().equals(RENAMED_CLASSES.get(name)))
                    .map(Change::advice)
                    .findFirst())
            .orElse("List the tools with: ./kafka-exec.sh --help");
    return new SetupException(
        "kafka-run-class is left out: each tool has its own name today.", advice);
  }

  private static Change formatter(String old) {
    return moved(old, FORMATTERS);
  }

  private static Change moved(String old, String newPackage) {
    return new Change(ANY, old, "Use " + newPackage + lastNameOf(old) + ".");
  }

  private static Change tool(String old, String today) {
    return new Change(ANY, old, "Use " + today + ".");
  }

  private static String lastNameOf(String className) {
    return className.replaceFirst(".*[.$]", "");
  }
}
