package workshop.support;

import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;

/**
 * Where a program runs: which cluster, and under which names. Each setting is an environment
 * variable, or a system property of the same name. With none set, it is the workshop's cluster.
 */
public final class Settings {
  /** How far the schema registry's usual port is from the first broker's. No node has that one. */
  public static final int REGISTRY_OFFSET = 4;

  private static final int DEFAULT_BROKER_PORT = 9092;
  private static final int MAX_BROKERS = 3;

  /** In the value of a location: a backslash that is not doubled, and escapes nothing. */
  private static final Pattern WINDOWS_PATH =
      Pattern.compile(
          "(?m)^\\h*+([\\w.]+\\.location)\\b.*?(?<!\\\\)\\\\(?!u\\p{XDigit}{4})[\\p{L}\\d._]");

  private final Function<String, @Nullable String> variables;
  private final Properties clientFile;

  private Settings(Function<String, @Nullable String> variables) {
    this.variables = variables;
    this.clientFile =
        get("WORKSHOP_CLIENT_CONFIG").map(Settings::readClientFile).orElseGet(Properties::new);
    // Read now, so that a bad value is reported before the program has done anything.
    brokerPort();
    httpPort(0);
    name("WORKSHOP_PREFIX");
    name("WORKSHOP_TOPIC");
    get(ClientJars.VARIABLE).ifPresent(ClientJars::in);
  }

  /** This process's settings. If one is wrong, says which and exits with status 2. */
  public static Settings load() {
    try {
      return overriding(Map.of());
    } catch (SetupException e) {
      throw exit(e);
    }
  }

  /** This process's settings, with other values for some. Throws if one is wrong. */
  public static Settings overriding(Map<String, String> values) {
    return from(name -> values.getOrDefault(name, ofThisProcess(name)));
  }

  /** One variable of this process, for a command that must work while another is wrong. */
  public static Optional<String> alone(String variable) {
    return unlessBlank(ofThisProcess(variable));
  }

  /** Where a program keeps its files, such as a store or a database. */
  public Path stateFolder() {
    return get("WORKSHOP_STATE")
        .map(Path::of)
        .orElse(Path.of(System.getProperty("workshop.root", ""), ".workshop"));
  }

  private static @Nullable String ofThisProcess(String variable) {
    return System.getProperty(variable, System.getenv(variable));
  }

  private static Optional<String> unlessBlank(@Nullable String value) {
    return Optional.ofNullable(value).map(String::strip).filter(text -> !text.isEmpty());
  }

  /** Settings from the given variables. Throws a {@link SetupException} if one is wrong. */
  public static Settings from(Function<String, @Nullable String> variables) {
    return new Settings(variables);
  }

  /** A fresh copy of what every client needs: bootstrap servers, security and overrides. */
  public Properties clientProperties() {
    Properties config = new Properties();
    config.putAll(clientFile);
    config.put(
        CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG,
        chosenServers().map(this::withIpv4Loopback).orElseGet(this::workshopServers));
    return config;
  }

  /**
   * A JVM that prefers IPv6 would look for "localhost" only at ::1, where no broker of ours
   * listens. With TLS the name stays, as a certificate may have no other.
   */
  private String withIpv4Loopback(String servers) {
    return !System.getProperty("java.net.preferIPv6Addresses", "false").equals("false")
            && !clientFile.containsKey(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG)
        ? servers.replaceAll("(?<![\\w.-])localhost:", Port.LOOPBACK + ":")
        : servers;
  }

  /** The program's main topic: this name, unless it is overridden or prefixed. */
  public String topic(String name) {
    return prefixed(name("WORKSHOP_TOPIC").orElse(name));
  }

  /** The program's consumer group: this name, unless it is overridden or prefixed. */
  public String group(String name) {
    return prefixed(get("WORKSHOP_GROUP").orElse(name));
  }

  /** Any other name on the cluster, kept apart from other attendees' by their prefixes. */
  public String prefixed(String name) {
    return name("WORKSHOP_PREFIX").orElse("") + name;
  }

  public int httpPort(int port) {
    return port("WORKSHOP_HTTP_PORT", Port.HIGHEST).orElse(port);
  }

  /** The database that the user named. The URL may hold a password, so never print it. */
  public Optional<String> jdbcUrl() {
    return get("WORKSHOP_JDBC_URL");
  }

  /** The port of the workshop cluster's first broker. The others follow it. */
  public int brokerPort() {
    return port("WORKSHOP_BROKER_PORT", Port.HIGHEST - 10).orElse(DEFAULT_BROKER_PORT);
  }

  /** The port of the workshop's schema registry. */
  public int registryPort() {
    return port(RegistryConnection.PORT_VARIABLE, Port.HIGHEST)
        .orElse(brokerPort() + REGISTRY_OFFSET);
  }

  /** The schema registry. If it does not answer, says how to fix that and exits with status 2. */
  public RegistryConnection requireRegistry() {
    try {
      return RegistryConnection.of(this).require();
    } catch (SetupException e) {
      throw exit(e);
    }
  }

  /** The bootstrap servers that the user named. Empty means the workshop's own cluster. */
  public Optional<String> chosenServers() {
    return get("KAFKA_BOOTSTRAP_SERVERS")
        .or(() ->
            Optional.ofNullable(
                clientFile.getProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)));
  }

  /** Whether {@code ./workshop cluster} controls it. Older tutorials name it as localhost:9092. */
  public boolean isOwnCluster() {
    String ports =
        IntStream.range(brokerPort(), brokerPort() + MAX_BROKERS)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining("|"));
    String own = "(?i)(\\s*(PLAINTEXT://)?(localhost|127\\.0\\.0\\.1):(" + ports + ")\\s*(,|$))+";
    String protocol =
        clientFile.getProperty(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "PLAINTEXT");
    return chosenServers()
        .map(servers -> servers.matches(own) && protocol.equalsIgnoreCase("PLAINTEXT"))
        .orElse(true);
  }

  /**
   * What to do about a cluster that fails. Advice that names {@code ./workshop cluster} must go
   * through here, as that command would start or show another cluster than the user's.
   */
  public String remedy(String forOwnCluster) {
    return isOwnCluster()
        ? forOwnCluster
        : "Check the address, security.protocol and your network, or ask the cluster's owner about its state.";
  }

  /** Any other variable, such as the address of a service that an exercise calls. */
  public Optional<String> get(String variable) {
    return unlessBlank(variables.apply(variable));
  }

  /**
   * Makes sure that the cluster answers and has these topics, if any are given. If not, says how to
   * fix that and exits with status 2, where a Kafka client would retry silently.
   */
  public void requireCluster(String... topics) {
    prepareCluster(cluster -> cluster.requireTopics(List.of(topics)));
  }

  /** Does what a program needs done before it starts. If that fails, says why and exits with 2. */
  public void prepareCluster(Consumer<ClusterConnection> preparation) {
    try (ClusterConnection cluster = ClusterConnection.open(this)) {
      preparation.accept(cluster);
    } catch (SetupException e) {
      throw exit(e);
    }
  }

  /** The brokers that are up: a client spends time on each address that does not answer. */
  private String workshopServers() {
    List<Integer> up =
        IntStream.range(brokerPort(), brokerPort() + MAX_BROKERS)
            .filter(port -> Port.probe(port) == Port.KAFKA)
            .boxed()
            .toList();
    int first = up.isEmpty() ? brokerPort() : up.get(0);
    // Another checkout's cluster may be on the next port, and a client would pick one at random.
    Set<Integer> ours = up.size() > 1 ? Port.ofBrokersKnownTo(first) : Set.of();
    return Stream.concat(Stream.of(first), up.stream().skip(1).filter(ours::contains))
        .map(port -> Port.LOOPBACK + ":" + port)
        .collect(Collectors.joining(","));
  }

  private Optional<Integer> port(String variable, int highest) {
    return get(variable)
        .map(value -> {
          int port = value.matches("[0-9]{1,5}") ? Integer.parseInt(value) : 0;
          if (port < 1 || port > highest) {
            throw wrong(variable, value, "a port number from 1 to " + highest);
          }
          return port;
        });
  }

  private Optional<String> name(String variable) {
    Optional<String> name = get(variable);
    if (name.isPresent() && !name.get().matches("[a-zA-Z0-9._-]+")) {
      throw wrong(variable, name.get(), "a name of ASCII letters, digits, '.', '_' and '-'");
    }
    return name;
  }

  private static SetupException wrong(String variable, String value, String expected) {
    return new SetupException(
        variable + " is \"" + TerminalText.printable(value) + "\".",
        "Set it to " + expected + ", or unset it.");
  }

  /** Reads a properties file in UTF-8, however an editor has saved it. */
  public static Properties readProperties(Path file) throws IOException {
    return parse(readText(file));
  }

  /** Editors leave a byte-order mark and trailing spaces, which Properties would take as data. */
  private static String readText(Path file) throws IOException {
    return Files.readString(file).replaceAll("(?m)\\A\uFEFF|[ \\t]+$", "");
  }

  private static Properties parse(String text) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    return properties;
  }

  private static Properties readClientFile(String file) {
    try {
      String text = readText(Path.of(file));
      Matcher windowsPath = WINDOWS_PATH.matcher(text);
      if (windowsPath.find()) {
        throw new SetupException(
            "%s in %s has backslashes, which a properties file takes as escapes."
                .formatted(windowsPath.group(1), TerminalText.printable(file)),
            "Write the path with forward slashes, as in C:/Users/ada/ca.pem");
      }
      Properties client = parse(text);
      client.replaceAll((key, value) ->
          key.toString().endsWith(".location") ? beside(file, value.toString()) : value);
      return client;
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(
          "WORKSHOP_CLIENT_CONFIG names %s, which cannot be read (%s)."
              .formatted(TerminalText.printable(file), e.getClass().getSimpleName()),
          "Point it at a Kafka client properties file in UTF-8, with / in its paths, or unset it.");
    }
  }

  /** A certificate that is distributed with the file is found from any working folder. */
  private static String beside(String file, String location) {
    File sibling = new File(new File(file).getAbsoluteFile().getParentFile(), location);
    return !new File(location).exists() && sibling.isFile() ? sibling.toString() : location;
  }

  private static SetupException exit(SetupException problem) {
    System.err.println(problem.getMessage());
    System.exit(SetupException.EXIT_STATUS);
    return problem;
  }
}
