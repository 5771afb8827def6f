package workshop.incidents.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;

/** A service's properties file, which the learner edits. */
public record SettingsFile(String service, boolean isConsumer, Path path) {
  /** The shop's own settings, and the values that they take. */
  private static final Map<String, List<String>> CHOICES =
      Map.of("shop.key", List.of("customer", "store"), "shop.version", List.of("2.3.1", "2.4.0"));

  void create() {
    StateFiles.write(path, template());
  }

  /** In place, so that the line does not stand out. */
  void set(String name, Object value) {
    String line = name + "=" + value;
    Matcher old =
        Pattern.compile("(?m)^" + Pattern.quote(name) + "=.*$").matcher(StateFiles.read(path));
    StateFiles.write(
        path,
        old.find()
            ? old.replaceFirst(Matcher.quoteReplacement(line))
            : StateFiles.read(path) + line + "\n");
  }

  /** Throws, naming the setting, if the service could not start with them. */
  public Map<String, String> read() {
    Map<String, String> settings = new TreeMap<>();
    try {
      Properties file = Settings.readProperties(path);
      for (String written : file.stringPropertyNames()) {
        String name = written.toLowerCase(Locale.ROOT);
        String value = file.getProperty(written);
        if (settings.put(name, CHOICES.containsKey(name) ? value.toLowerCase(Locale.ROOT) : value)
            != null) {
          throw wrong(name + " is there twice, in different letter case.");
        }
      }
      settings.forEach(this::requireKnown);
      parsed(settings);
      if (isConsumer && settings.getOrDefault(ConsumerConfig.GROUP_ID_CONFIG, "").isEmpty()) {
        throw wrong("group.id is missing.");
      }
      return settings;
    } catch (IOException | IllegalArgumentException e) {
      throw wrong(
          "it cannot be read as UTF-8 properties (%s).".formatted(e.getClass().getSimpleName()));
    } catch (KafkaException e) {
      throw wrong(String.valueOf(e.getMessage()));
    }
  }

  /** As Kafka's client takes them, with its defaults. */
  public AbstractConfig parsed(Map<String, String> settings) {
    Map<String, Object> client = new HashMap<>(settings);
    client.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, "127.0.0.1:1");
    client.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
    client.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
    client.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, StringSerializer.class);
    client.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, StringSerializer.class);
    return isConsumer ? new ConsumerConfig(client) : new ProducerConfig(client);
  }

  private void requireKnown(String name, String value) {
    Set<String> kafkas = isConsumer ? ConsumerConfig.configNames() : ProducerConfig.configNames();
    if (name.equals(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG)) {
      throw wrong(name + " cannot be set: the shop runs on the incident's cluster.");
    }
    if (!kafkas.contains(name) && !template().contains("\n" + name + "=")) {
      throw wrong(
          "%s is no setting of a %s, or of %s."
              .formatted(name, isConsumer ? "consumer" : "producer", service));
    }
    List<String> choices = CHOICES.getOrDefault(name, List.of(value));
    if (!choices.contains(value)) {
      throw wrong(
          "%s is \"%s\", and must be %s.".formatted(name, value, String.join(" or ", choices)));
    }
  }

  private SetupException wrong(String problem) {
    return new SetupException(
        "In the settings of " + service + ": " + problem,
        "Nothing was changed. Fix " + path + ", and try again.");
  }

  private String template() {
    try (InputStream file = SettingsFile.class.getResourceAsStream(service + ".properties")) {
      return new String(Objects.requireNonNull(file).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
