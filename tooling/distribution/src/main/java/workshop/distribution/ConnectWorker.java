package workshop.distribution;

import static org.apache.kafka.clients.CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.cli.ConnectStandalone;
import org.apache.kafka.connect.runtime.Connect;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.standalone.StandaloneHerder;
import org.apache.kafka.connect.util.FutureCallback;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;

/** Kafka's standalone Connect worker. Its settings are handed over in memory, secrets included. */
public final class ConnectWorker {
  private static final String USAGE =
      "Usage: connect-standalone [--plugin NAME]... WORKER.properties [CONNECTOR.properties | CONNECTOR.json]...";

  private ConnectWorker() {}

  public static void main(String[] args) throws InterruptedException {
    List<String> files = new ArrayList<>(List.of(args));
    List<String> plugins = new ArrayList<>();
    for (int at; (at = files.indexOf("--plugin")) >= 0; ) {
      files.remove(at);
      plugins.add(at < files.size() ? files.remove(at) : "");
    }
    if (files.isEmpty() || files.contains("--help")) {
      System.out.println(USAGE);
      return;
    }
    // The REST server's library warns, at each start, of features that Connect does not use.
    Logger.getLogger("").setLevel(Level.SEVERE);
    start(files.removeFirst(), files, plugins).awaitStop();
  }

  private static Connect<StandaloneHerder> start(
      String workerFile, List<String> connectorFiles, List<String> plugins)
      throws InterruptedException {
    Map<String, String> own = read(workerFile);
    Map<String, Map<String, String>> connectors = new LinkedHashMap<>();
    connectorFiles.stream().filter(f -> !isJson(f)).forEach(f -> connectors.put(f, read(f)));
    Map<String, String> worker = WorkerSettings.complete(own, Settings.load());
    requireCluster(own, workerFile);
    plugins.forEach(name -> worker.merge("plugin.path", pathOfPlugin(name), (a, b) -> a + "," + b));

    ConnectStandalone standalone = new ConnectStandalone();
    Connect<StandaloneHerder> connect;
    try {
      connect = standalone.startConnect(worker);
    } catch (KafkaException e) {
      throw refused(workerFile, e);
    }
    for (var connector : connectors.entrySet()) {
      add(connect.herder(), connector.getKey(), connector.getValue());
    }
    standalone.processExtraArgs(
        connect, connectorFiles.stream().filter(ConnectWorker::isJson).toArray(String[]::new));
    System.out.println("The worker is running. Its REST API is at " + connect.rest().serverUrl());
    return connect;
  }

  /** Fetches it on first use. Connect takes each folder inside the returned one as a plugin. */
  private static String pathOfPlugin(String name) {
    Downloads downloads = new Downloads(Workspace.current(), Fetching.ON_STANDARD_ERROR);
    if (!downloads.names().contains(name)) {
      throw new SetupException(
          "There is no plugin named \"" + TerminalText.printable(name) + "\".",
          "After --plugin, name a folder in tooling/downloads, such as debezium-postgres.");
    }
    Path path = downloads.folder(name).resolveSibling("").toAbsolutePath();
    Path here = Path.of("").toAbsolutePath();
    // Connect would split the path at a comma in the name of the workshop's folder.
    return (path.toString().contains(",") ? here.relativize(path) : path).toString();
  }

  /** Without this, a worker that has no cluster says nothing for a minute. */
  private static void requireCluster(Map<String, String> own, String workerFile) {
    Settings settings = Settings.load();
    if (own.containsKey(BOOTSTRAP_SERVERS_CONFIG) || own.containsKey("security.protocol")) {
      String servers =
          own.getOrDefault(
              BOOTSTRAP_SERVERS_CONFIG,
              settings.clientProperties().getProperty(BOOTSTRAP_SERVERS_CONFIG));
      settings =
          Settings.from(
              Map.of("KAFKA_BOOTSTRAP_SERVERS", servers, "WORKSHOP_CLIENT_CONFIG", workerFile)
                  ::get);
    }
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      cluster.requireTopics(List.of());
    }
  }

  private static void add(Herder herder, String file, Map<String, String> config)
      throws InterruptedException {
    String name = config.getOrDefault("name", "");
    if (name.isEmpty()) {
      throw new SetupException(
          TerminalText.printable(file) + " does not name its connector.", "Add a line: name=NAME");
    }
    FutureCallback<Herder.Created<ConnectorInfo>> created = new FutureCallback<>();
    herder.putConnectorConfig(name, config, false, created);
    try {
      created.get();
    } catch (ExecutionException e) {
      throw refused(file, e.getCause() == null ? e : e.getCause());
    }
    System.out.println("Created connector " + TerminalText.printable(name) + ".");
  }

  private static boolean isJson(String file) {
    return file.toLowerCase(Locale.ROOT).endsWith(".json");
  }

  private static Map<String, String> read(String file) {
    try {
      return Utils.propsToStringMap(Settings.readProperties(Path.of(file)));
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(
          "%s cannot be read (%s)."
              .formatted(TerminalText.printable(file), e.getClass().getSimpleName()),
          USAGE);
    }
  }

  private static SetupException refused(String file, Throwable cause) {
    String reason = String.valueOf(cause.getMessage()).replaceAll("\\s+", " ");
    return new SetupException(
        TerminalText.printable("Connect refused " + file + ": " + reason),
        "Fix that file. There are examples in docs/labs/connect.md.");
  }
}
