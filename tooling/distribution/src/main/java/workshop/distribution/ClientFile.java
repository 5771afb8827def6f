package workshop.distribution;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.provider.ConfigProvider;

/**
 * Hands client properties to a tool, which takes them only as a file. The file holds a reference in
 * place of each secret, and Kafka's client asks this provider for the value. So no secret is on
 * disk, even after the JVM is killed.
 */
public final class ClientFile implements ConfigProvider {
  private static final String PROVIDERS = AbstractConfig.CONFIG_PROVIDERS_CONFIG;
  private static final String NAME = "workshop";

  // Static, because Kafka makes its own instance of a provider.
  private static final Map<String, String> SECRETS = new ConcurrentHashMap<>();

  /** A temporary file that stands for these properties within this JVM. */
  static Path write(Properties client) throws IOException {
    String ownProviders = client.getProperty(PROVIDERS);
    Properties written = new Properties();
    for (String key : client.stringPropertyNames()) {
      String value = client.getProperty(key);
      // Kafka resolves references in one pass, so the user's own have to stay in the file.
      boolean reference = ownProviders != null && value.contains("${");
      if (reference || key.startsWith(PROVIDERS) || isKnownAndOpen(key)) {
        written.put(key, value);
      } else {
        SECRETS.put(key, value);
        written.put(key, "${" + NAME + ":" + key + "}");
      }
    }
    written.put(PROVIDERS, ownProviders == null ? NAME : ownProviders + "," + NAME);
    written.put(PROVIDERS + "." + NAME + ".class", ClientFile.class.getName());

    Path file = Files.createTempFile("kafka-exec", ".properties");
    file.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(file)) {
      written.store(out, null);
    }
    return file;
  }

  /** Tools read some ordinary properties themselves, and would not resolve a reference. */
  private static boolean isKnownAndOpen(String key) {
    ConfigDef.ConfigKey known =
        ConsumerConfig.configDef()
            .configKeys()
            .getOrDefault(key, ProducerConfig.configDef().configKeys().get(key));
    return known != null && known.type != ConfigDef.Type.PASSWORD;
  }

  @Override
  public ConfigData get(String path) {
    return get(path, SECRETS.keySet());
  }

  @Override
  public ConfigData get(String path, Set<String> keys) {
    Map<String, String> values = new HashMap<>(SECRETS);
    values.keySet().retainAll(keys);
    return new ConfigData(values);
  }

  @Override
  public void configure(Map<String, ?> parameters) {}

  @Override
  public void close() {}
}
