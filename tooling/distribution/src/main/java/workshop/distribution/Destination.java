package workshop.distribution;

import static org.apache.kafka.clients.CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;
import static org.apache.kafka.clients.CommonClientConfigs.GROUP_ID_CONFIG;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.Uuid;
import workshop.distribution.Tool.Trait;
import workshop.support.ClusterConnection;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.ActiveIncident;

/** The cluster that a command is meant for: the one that it names, or else the workshop's. */
final class Destination {
  private static final String SERVERS = "KAFKA_BOOTSTRAP_SERVERS";
  private static final String CLIENT_FILE = "WORKSHOP_CLIENT_CONFIG";
  private static final Pattern LOOPBACK =
      Pattern.compile("(?:\\w+://)?(?:localhost|127\\.0\\.0\\.1):([0-9]{1,5})");

  private final Tool tool;
  private final Arguments arguments;
  private final Optional<String> ownFile;

  /** The workshop's variables that the command line overrides. */
  private final Map<String, String> overrides = new HashMap<>();

  private Destination(Tool tool, Arguments arguments) {
    this.tool = tool;
    this.arguments = arguments;
    this.ownFile = arguments.value(tool.fileOptions()).filter(file -> !file.isBlank());
    ownFile.filter(_ -> !ownFileIsPipe()).ifPresent(file -> overrides.put(CLIENT_FILE, file));
  }

  /**
   * Completes the arguments with the servers and client properties, once the cluster answers.
   *
   * @param checks false to leave it to the tool to find out whether the cluster answers
   */
  static Arguments reach(Tool tool, Arguments arguments, boolean checks) throws IOException {
    Destination destination = new Destination(tool, arguments);
    try {
      return destination.reach(checks);
    } catch (SetupException e) {
      throw destination.inTheUsersTerms(e);
    }
  }

  /** Makes the incident's cluster this JVM's, unless the command names another. Says which. */
  static void turnTo(ActiveIncident incident, Tool tool, Arguments arguments) {
    Destination destination = new Destination(tool, arguments);
    List<Integer> ports =
        destination
            .namedServers()
            .map(Destination::loopbackPorts)
            .orElse(List.of(incident.brokerPort()));
    if (!ports.isEmpty() && ports.stream().allMatch(incident::hasPort)) {
      incident.temporaryCluster().variables().forEach(System::setProperty);
      System.err.println(incident.temporaryCluster().notice());
    } else {
      System.err.println(
          "An incident is on, but this command names another cluster. To use the incident's, name none.");
    }
  }

  static boolean isOwnCluster(Tool tool, Arguments arguments) {
    return new Destination(tool, arguments).settings().isOwnCluster();
  }

  private Arguments reach(boolean checks) throws IOException {
    Settings settings = settings();
    Properties client = settings.clientProperties();
    String servers = client.getProperty(BOOTSTRAP_SERVERS_CONFIG);
    client.remove(BOOTSTRAP_SERVERS_CONFIG);
    if (checks) {
      requireCluster(settings, servers, client);
    }
    if (!namesAGroup(client)) {
      keepGroupApart(settings, client);
    }

    Arguments complete = arguments;
    if (!arguments.has(tool.serverOptions()) && !arguments.has(tool.controllerOptions())) {
      complete = complete.adding(tool, tool.serverOptions().get(0), servers);
    } else if (arguments.value(tool.serverOptions()).isPresent() && !ownFileIsPipe()) {
      // Settings may have spelt "localhost" as an address.
      complete = complete.replacing(tool.serverOptions(), servers);
    }
    if (overrides.containsKey(CLIENT_FILE)) {
      return complete.replacing(tool.fileOptions(), ClientFile.write(client).toString());
    }
    if (client.isEmpty() || arguments.has(tool.fileOptions()) || tool.has(Trait.BROKER_LIST_ONLY)) {
      return complete;
    }
    return complete.adding(tool, tool.fileOptions().get(0), ClientFile.write(client).toString());
  }

  private boolean namesAGroup(Properties client) {
    return arguments.has(List.of("group"))
        || arguments.clientProperties().containsKey(GROUP_ID_CONFIG)
        || client.containsKey(GROUP_ID_CONFIG);
  }

  /** The group that a console consumer would make up has no prefix, so ACLs would refuse it. */
  private void keepGroupApart(Settings settings, Properties client) {
    if (settings.prefixed("").isEmpty() || arguments.has(List.of("partition"))) {
      return;
    }
    if (tool.name().equals("kafka-console-consumer")) {
      client.put(GROUP_ID_CONFIG, settings.prefixed("console-consumer-" + Uuid.randomUuid()));
      // As the tool does for its own group, which nobody will resume.
      client.putIfAbsent(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
    } else if (tool.name().equals("kafka-console-share-consumer")) {
      client.put(GROUP_ID_CONFIG, settings.prefixed("console-share-consumer"));
    }
  }

  /** The servers on the command line, or else in the file that it names. */
  private Optional<String> namedServers() {
    return arguments
        .value(tool.serverOptions())
        .or(() -> arguments.value(tool.controllerOptions()))
        .or(() -> Optional.ofNullable(arguments.clientProperties().get(BOOTSTRAP_SERVERS_CONFIG)))
        .or(() -> Settings.from(overrides::get).chosenServers());
  }

  private Settings settings() {
    Optional<String> servers = namedServers();
    if (overrides.containsKey(CLIENT_FILE)) {
      servers = servers.or(() -> Settings.load().chosenServers());
    }
    servers.ifPresent(chosen -> overrides.put(SERVERS, chosen));
    return Settings.overriding(overrides);
  }

  /** A pipe, such as a shell's {@code <(...)}, can be read only once, so it is left to the tool. */
  private boolean ownFileIsPipe() {
    return ownFile
        .map(Path::of)
        .filter(f -> Files.exists(f) && !Files.isRegularFile(f))
        .isPresent();
  }

  private void requireCluster(Settings settings, String servers, Properties client) {
    boolean securedInOtherWays =
        ownFileIsPipe()
            || arguments.clientProperties().keySet().stream()
                .anyMatch(key -> key.matches("(security|sasl|ssl)\\..*"));
    boolean plaintext = client.isEmpty() && !securedInOtherWays;

    // On this machine a probe takes a millisecond, where a client would wait out its timeout.
    List<Integer> ports = loopbackPorts(servers);
    List<Port> found = ports.stream().map(Port::probe).toList();
    boolean probed =
        found.stream().anyMatch(port -> plaintext ? port == Port.KAFKA : port != Port.FREE);
    if (!ports.isEmpty() && !probed && !found.contains(Port.TLS)) {
      ClusterConnection.requireBrokerAt(ports.get(0), settings);
    }

    // Kafka does not list its internal topics, whose names start with two underscores.
    List<String> topics =
        arguments
            .value(List.of("topic"))
            .filter(topic -> tool.has(Trait.NEEDS_ITS_TOPIC) && !topic.startsWith("__"))
            .map(TerminalText::printable)
            .stream()
            .toList();
    boolean settled = plaintext && probed && topics.isEmpty();
    if (!settled && !securedInOtherWays && !arguments.has(tool.controllerOptions())) {
      try (ClusterConnection cluster = ClusterConnection.open(settings)) {
        cluster.requireTopics(topics);
      }
    }
  }

  /** The servers' ports, or none unless they are all on this machine. */
  private static List<Integer> loopbackPorts(String servers) {
    List<Integer> ports = new ArrayList<>();
    for (String server : servers.split(",", -1)) {
      Matcher local = LOOPBACK.matcher(server.strip());
      if (!local.matches() || Integer.parseInt(local.group(1)) > Port.HIGHEST) {
        return List.of();
      }
      ports.add(Integer.parseInt(local.group(1)));
    }
    return List.copyOf(ports);
  }

  /** A remedy should name the option that the user typed, not the variable that it overrides. */
  private SetupException inTheUsersTerms(SetupException problem) {
    String text = String.valueOf(problem.getMessage());
    if (overrides.containsKey(CLIENT_FILE)) {
      text = text.replace(CLIENT_FILE, "--" + tool.fileOptions().get(0));
    }
    if (overrides.containsKey(SERVERS)) {
      text = text.replace(SERVERS, "--" + tool.serverOptions().get(0));
    }
    String[] lines = text.split("\\R", 2);
    return new SetupException(lines[0], lines[1]);
  }
}
