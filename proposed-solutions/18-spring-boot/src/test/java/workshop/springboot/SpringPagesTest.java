package workshop.springboot;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.kafka.annotation.RetryableTopic;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.kafka.listener.SeekUtils;
import org.springframework.kafka.support.serializer.JacksonJsonDeserializer;
import org.springframework.kafka.support.serializer.JacksonJsonSerializer;
import org.springframework.util.ClassUtils;
import org.springframework.util.backoff.ExponentialBackOff;
import tools.jackson.databind.json.JsonMapper;

/** Compares the names and defaults in the guide's pages about Spring with Spring's own. */
class SpringPagesTest {
  private static final Path GUIDE = Path.of(System.getProperty("workshop.root"), "docs", "guide");
  private static final String MAP_PAGE = "8-7-if-you-use-spring.md";
  private static final Pattern CODE = Pattern.compile("`([^`\n]+)`");
  private static final Pattern TYPE_AND_MEMBER =
      Pattern.compile("@?([A-Z]\\w+)(?:[.(](\\w+)\\)?)?");
  private static final Pattern CLIENT_SETTING =
      Pattern.compile("spring\\.kafka\\.(producer|consumer)\\.properties\\.(.+)");

  private static final Set<String> PROPERTIES = new HashSet<>();
  private static final Map<String, List<String>> TYPES_BY_SIMPLE_NAME = new HashMap<>();

  @BeforeAll
  static void readTheJars() throws IOException {
    var classPath = new PathMatchingResourcePatternResolver();
    for (Resource file :
        classPath.getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
      try (InputStream json = file.getInputStream()) {
        JsonMapper.shared()
            .readTree(json)
            .path("properties")
            .valueStream()
            .filter(property -> !property.has("deprecation"))
            .forEach(property -> PROPERTIES.add(property.path("name").asString()));
      }
    }
    for (String root :
        List.of("org/springframework/", "org/apache/kafka/", "workshop/springboot/")) {
      for (Resource file : classPath.getResources("classpath*:" + root + "**/*.class")) {
        String url = file.getURL().toString();
        String name = url.substring(url.lastIndexOf(root), url.lastIndexOf('.')).replace('/', '.');
        TYPES_BY_SIMPLE_NAME
            .computeIfAbsent(name.substring(name.lastIndexOf('.') + 1), _ -> new ArrayList<>())
            .add(name);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"8-1-spring-boot.md", MAP_PAGE})
  void everyPropertyAndClassExists(String page) throws IOException {
    String text = Files.readString(GUIDE.resolve(page));

    assertThat(CODE.matcher(text).results().map(code -> code.group(1)))
        .isNotEmpty()
        .filteredOn(SpringPagesTest::isWrong)
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "spring.kafka.producer.linger-ms",
        "spring.kafka.listener.ack-mode=each",
        "spring.kafka.consumer.properties.linger.ms=5",
        "spring.kafka.producer.properties.spring.json.type.headers",
        "SeekToCurrentErrorHandler",
        "JsonDeserializer",
        "KafkaTemplate.sendAndWait",
        "@KafkaListener(group)"
      })
  void findsAWrongName(String code) {
    assertThat(isWrong(code)).isTrue();
  }

  @Test
  void everyDefaultIsSpringsOwn() throws Exception {
    Map<String, String> quoted = new HashMap<>();
    Files.readString(GUIDE.resolve(MAP_PAGE))
        .replace("`", "")
        .lines()
        .dropWhile(line -> !line.startsWith("| setting | default |"))
        .skip(2)
        .takeWhile(line -> line.startsWith("|"))
        .map(line -> line.split("\\|", -1))
        .forEach(cells -> quoted.put(cells[1].strip(), cells[2].strip()));

    Map<String, String> actual = new HashMap<>();
    defaults().forEach((name, value) -> actual.put(name, written(value)));
    assertThat(quoted).containsExactlyInAnyOrderEntriesOf(actual);
  }

  /** Where Spring Boot has no default, that of the container or the client applies. */
  private static Map<String, Object> defaults() throws Exception {
    KafkaProperties boot = new KafkaProperties();
    Map<String, Object> consumer = new HashMap<>(ConsumerConfig.configDef().defaultValues());
    consumer.putAll(boot.buildConsumerProperties());
    containersOverrides().forEach((name, value) -> consumer.put(name.toString(), value));
    Map<String, Object> producer = new HashMap<>(ProducerConfig.configDef().defaultValues());
    producer.putAll(boot.buildProducerProperties());

    KafkaProperties.Listener listener = boot.getListener();
    assertThat(listener).extracting("ackMode", "concurrency").containsOnlyNulls();
    var properties = new ContainerProperties("topic");
    var container =
        new ConcurrentMessageListenerContainer<>(
            new DefaultKafkaConsumerFactory<>(Map.of()), properties);
    var recoverer =
        new DirectFieldAccessor(
            new DeadLetterPublishingRecoverer(
                new KafkaTemplate<>(new DefaultKafkaProducerFactory<>(Map.of()))));
    @SuppressWarnings("unchecked")
    var destination =
        (BiFunction<ConsumerRecord<?, ?>, Exception, TopicPartition>)
            recoverer.getPropertyValue("destinationResolver");

    return Map.ofEntries(
        entry("spring.kafka.bootstrap-servers", String.join(",", boot.getBootstrapServers())),
        entry("spring.kafka.consumer.enable-auto-commit", consumer.get("enable.auto.commit")),
        entry("spring.kafka.consumer.auto-offset-reset", consumer.get("auto.offset.reset")),
        entry("spring.kafka.consumer.value-deserializer", consumer.get("value.deserializer")),
        entry("spring.kafka.consumer.isolation-level", consumer.get("isolation.level")),
        entry("spring.kafka.consumer.max-poll-records", consumer.get("max.poll.records")),
        entry("spring.kafka.producer.acks", producer.get("acks")),
        entry("spring.kafka.listener.type", listener.getType()),
        entry("spring.kafka.listener.ack-mode", properties.getAckMode()),
        entry("spring.kafka.listener.concurrency", container.getConcurrency()),
        entry("spring.kafka.listener.immediate-stop", listener.isImmediateStop()),
        entry("spring.kafka.listener.missing-topics-fatal", listener.isMissingTopicsFatal()),
        entry("ContainerProperties.setShutdownTimeout", properties.getShutdownTimeout()),
        entry("DefaultErrorHandler, attempts", SeekUtils.DEFAULT_BACK_OFF.getMaxAttempts() + 1),
        entry(
            "DefaultErrorHandler, pause in milliseconds", SeekUtils.DEFAULT_BACK_OFF.getInterval()),
        entry("ExponentialBackOff.setMaxAttempts", new ExponentialBackOff().getMaxAttempts()),
        entry(
            "DeadLetterPublishingRecoverer, suffix of the topic",
            destination.apply(new ConsumerRecord<>("", 0, 0, "", ""), new Exception()).topic()),
        entry(
            "DeadLetterPublishingRecoverer.setFailIfSendResultIsError",
            recoverer.getPropertyValue("failIfSendResultIsError")),
        entry(
            "@RetryableTopic(attempts)",
            RetryableTopic.class.getMethod("attempts").getDefaultValue()),
        entry(
            "@RetryableTopic(numPartitions)",
            RetryableTopic.class.getMethod("numPartitions").getDefaultValue()));
  }

  /** What a listener container adds to its consumer's settings. */
  private static Properties containersOverrides() throws Exception {
    CompletableFuture<Properties> overrides = new CompletableFuture<>();
    var consumers =
        new DefaultKafkaConsumerFactory<String, String>(Map.of("group.id", "group")) {
          @Override
          public Consumer<String, String> createConsumer(
              String group, String prefix, String suffix, Properties added) {
            overrides.complete(added);
            return new MockConsumer<>("earliest");
          }
        };
    var properties = new ContainerProperties("topic");
    properties.setMessageListener((MessageListener<String, String>) _ -> {});
    var container = new ConcurrentMessageListenerContainer<>(consumers, properties);
    container.start();
    try {
      return overrides.get(30, TimeUnit.SECONDS);
    } finally {
      container.stop();
    }
  }

  private static String written(Object value) {
    return switch (value) {
      case Class<?> type -> type.getSimpleName();
      case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT);
      case Long number when number == Long.MAX_VALUE -> "no limit";
      default -> value.toString();
    };
  }

  private static boolean isWrong(String code) {
    if (code.startsWith("spring.")) {
      String[] nameAndValue = code.split("=", 2);
      return !isProperty(nameAndValue[0])
          || (nameAndValue.length == 2 && !binds(nameAndValue[0], nameAndValue[1]));
    }
    Matcher type = TYPE_AND_MEMBER.matcher(code);
    return type.matches()
        && TYPES_BY_SIMPLE_NAME.getOrDefault(type.group(1), List.of()).stream()
            .map(name -> ClassUtils.resolveClassName(name, null))
            .filter(found -> !found.isAnnotationPresent(Deprecated.class))
            .noneMatch(found ->
                type.group(2) == null
                    || Stream.of(found.getMethods())
                        .anyMatch(method -> method.getName().equals(type.group(2))));
  }

  private static boolean isProperty(String name) {
    Matcher setting = CLIENT_SETTING.matcher(name);
    if (!setting.matches()) {
      return PROPERTIES.contains(name);
    }
    return setting.group(1).equals("producer")
        ? ProducerConfig.configNames().contains(setting.group(2))
            || setting.group(2).equals(JacksonJsonSerializer.ADD_TYPE_INFO_HEADERS)
        : ConsumerConfig.configNames().contains(setting.group(2))
            || setting.group(2).equals(JacksonJsonDeserializer.VALUE_DEFAULT_TYPE);
  }

  private static boolean binds(String name, String value) {
    try {
      return new Binder(new MapConfigurationPropertySource(Map.of(name, value)))
          .bind("spring.kafka", KafkaProperties.class)
          .isBound();
    } catch (BindException _) {
      return false;
    }
  }
}
