package workshop.distribution;

import static org.apache.kafka.clients.CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.utils.Utils;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;

/** A Connect worker's properties: the user's, over the workshop's defaults. */
final class WorkerSettings {
  private static final Pattern LOOPBACK_LISTENER =
      Pattern.compile("(?i)https?://(?:localhost|127\\.0\\.0\\.1|\\[::1]):([0-9]{1,5})");

  private WorkerSettings() {}

  static Map<String, String> complete(Map<String, String> own, Settings settings) {
    Map<String, String> worker = new HashMap<>();
    worker.put("listeners", "http://" + Port.LOOPBACK + ":8083");
    // The default also scans every class of every jar, which takes most of the start.
    worker.put("plugin.discovery", "service_load");
    // One cluster's password must not go to another that the worker's file names.
    if (!own.containsKey(BOOTSTRAP_SERVERS_CONFIG)) {
      Map<String, String> client = Utils.propsToStringMap(settings.clientProperties());
      worker.putAll(client);
      client.remove(BOOTSTRAP_SERVERS_CONFIG);
      // The connectors' clients inherit only the servers from the worker.
      for (String prefix : List.of("producer.", "consumer.", "admin.")) {
        client.forEach((key, value) -> worker.put(prefix + key, value));
      }
    }
    worker.putAll(own);
    for (String key : List.of("listeners", "admin.listeners")) {
      for (String listener : worker.getOrDefault(key, "").split(",", -1)) {
        if (!listener.isBlank()) {
          requireFreeAndOnLoopback(key, listener.strip());
        }
      }
    }
    return worker;
  }

  private static void requireFreeAndOnLoopback(String key, String listener) {
    Matcher local = LOOPBACK_LISTENER.matcher(listener);
    if (!local.matches() || Integer.parseInt(local.group(1)) > Port.HIGHEST) {
      throw new SetupException(
          "%s has %s, which is not a port on loopback. Whoever reaches a worker can read your files."
              .formatted(key, TerminalText.printable(listener)),
          "In the worker's file, write: " + key + "=http://127.0.0.1:8083");
    }
    int port = Integer.parseInt(local.group(1));
    if (port != 0 && Port.probe(port) != Port.FREE) {
      throw new SetupException(
          "Port " + port + " is in use, perhaps by another worker.",
          "Stop that, or in the worker's file set " + key + "=http://127.0.0.1:PORT");
    }
  }
}
