package workshop.agent;

import static org.apache.kafka.clients.CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;
import static org.apache.kafka.clients.CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG;
import static org.apache.kafka.clients.producer.ProducerConfig.INTERCEPTOR_CLASSES_CONFIG;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.jspecify.annotations.Nullable;
import workshop.agent.Protocol.Event;

/**
 * Sees the settings of every client before it connects, whatever Properties it was built from. To
 * do so it implements a metrics reporter, and makes itself the default one in place of JMX.
 */
public final class ClientInspector implements MetricsReporter {
  private static final String STREAMS = "org.apache.kafka.streams.";

  private static volatile Properties given = new Properties();

  /** The settings of a producer or consumer whose constructor has not finished. */
  private volatile @Nullable AbstractConfig underConstruction;

  static void install() throws ReflectiveOperationException {
    for (Class<?> client :
        List.of(ProducerConfig.class, ConsumerConfig.class, AdminClientConfig.class)) {
      ConfigDef settings = (ConfigDef) field(client, "CONFIG").get(null);
      settings.configKeys().remove(METRIC_REPORTER_CLASSES_CONFIG);
      settings.define(
          METRIC_REPORTER_CLASSES_CONFIG,
          ConfigDef.Type.LIST,
          ClientInspector.class.getName(),
          ConfigDef.Importance.LOW,
          "");
    }
  }

  /** From now on, every client must be built on these. */
  static void require(Properties clientProperties) {
    given = clientProperties;
  }

  @Override
  public void configure(Map<String, ?> originals) {
    if (given.isEmpty()) {
      return;
    }
    AbstractConfig config = ownerOf(originals);
    String servers = String.join(",", config.getList(BOOTSTRAP_SERVERS_CONFIG));
    if (!servers.equals(given.getProperty(BOOTSTRAP_SERVERS_CONFIG))) {
      Console.report(Event.OTHER_CLUSTER, ProgramCode.caller(), servers);
      throw new ConfigException("A check lets no client connect to " + servers);
    }
    if (config instanceof AdminClientConfig) {
      return;
    }
    String observer = given.getProperty(INTERCEPTOR_CLASSES_CONFIG);
    if (observer != null
        && !config.getList(INTERCEPTOR_CLASSES_CONFIG).containsAll(List.of(observer.split(",")))) {
      Console.report(Event.SETTINGS_DROPPED, ProgramCode.caller());
    }
    underConstruction = config;
  }

  /** A constructor adds these metrics last, when the serializers have read their own settings. */
  @Override
  public void metricChange(KafkaMetric metric) {
    AbstractConfig config = underConstruction;
    if (config != null && metric.metricName().group().equals("app-info")) {
      underConstruction = null;
      reportUnknownSettings(config);
    }
  }

  private static void reportUnknownSettings(AbstractConfig config) {
    Set<String> unknown = new TreeSet<>(config.unused());
    unknown.removeAll(given.stringPropertyNames());
    // One Properties may serve clients of several kinds.
    unknown.removeAll(ProducerConfig.configNames());
    unknown.removeAll(ConsumerConfig.configNames());
    unknown.removeAll(AdminClientConfig.configNames());
    if (unknown.isEmpty()) {
      return;
    }
    Set<String> ofStreams = isBuiltByStreams() ? streamsSettings() : Set.of();
    unknown.removeAll(ofStreams);
    Set<String> known = new HashSet<>(config.values().keySet());
    known.addAll(ofStreams);
    for (String name : unknown) {
      Optional<String> meant =
          Spelling.nearest(name, known).filter(near -> !isSetByTheProgram(near, config));
      if (meant.isPresent()) {
        Object value = config.values().get(meant.get());
        Console.report(Event.MISSPELT_SETTING, name, meant.get(), Objects.toString(value, ""));
      } else if (ofStreams.isEmpty()) {
        // Streams hands its clients internal settings, and those of its serdes.
        Console.report(Event.UNKNOWN_SETTING, name);
      }
    }
  }

  private static boolean isSetByTheProgram(String name, AbstractConfig config) {
    return config.originals().containsKey(name) && !given.containsKey(name);
  }

  private static boolean isBuiltByStreams() {
    return Arrays.stream(new Throwable().getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith(STREAMS));
  }

  /** By name, as only one exercise has the library. */
  private static Set<String> streamsSettings() {
    try {
      return ((ConfigDef) field(Class.forName(STREAMS + "StreamsConfig"), "CONFIG").get(null))
          .names();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Kafka Streams has changed", e);
    }
  }

  /** A plug-in's map is an inner class of the client's settings, which know what has been read. */
  private static AbstractConfig ownerOf(Map<String, ?> originals) {
    try {
      return (AbstractConfig) field(originals.getClass(), "this$0").get(originals);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Kafka's AbstractConfig has changed", e);
    }
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  @Override
  public void init(List<KafkaMetric> metrics) {}

  @Override
  public void metricRemoval(KafkaMetric metric) {}

  @Override
  public void close() {}
}
