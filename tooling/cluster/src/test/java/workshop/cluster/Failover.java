package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.IntegerSerializer;
import workshop.support.NewTopics;

/**
 * Asserts that a producer and a group carry on when one of three brokers goes, and that no
 * acknowledged record is lost. It knows only an address, so it serves any three brokers.
 */
public final class Failover {
  private static final int PARTITIONS = 3;
  private static final int RECORDS_PER_PHASE = 150;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(60);
  private static final Duration BETWEEN_SENDS = Duration.ofMillis(1);

  private final String servers;
  private final String topic = "failover-" + UUID.randomUUID();
  private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
  private final Set<Integer> received = ConcurrentHashMap.newKeySet();
  private final Queue<Exception> failedSends = new ConcurrentLinkedQueue<>();
  private volatile int sent;
  private volatile boolean producing = true;
  private volatile boolean consuming = true;

  private Failover(String servers) {
    this.servers = servers;
  }

  /** Runs the fault while records flow. All three brokers must be up at first. */
  public static void assertNothingIsLost(String bootstrapServers, Runnable fault) throws Exception {
    new Failover(bootstrapServers).run(fault);
  }

  private void run(Runnable fault) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      // With the cluster's own defaults. Each broker leads one partition.
      NewTopics.create(admin, new NewTopic(topic, PARTITIONS, (short) -1)).get();
    }
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      Future<?> producer = threads.submit(this::produce);
      Future<?> consumer = threads.submit(() -> consume(received));
      await().atMost(TIME_LIMIT).until(() -> received.size() >= RECORDS_PER_PHASE);

      fault.run();
      int enough = sent + RECORDS_PER_PHASE;
      await().atMost(TIME_LIMIT).until(() -> sent >= enough);
      producing = false;
      producer.get();

      assertThat(failedSends).isEmpty();
      assertThat(acknowledged).hasSize(sent);
      await("the group gets every record")
          .atMost(TIME_LIMIT)
          .until(() -> received.containsAll(acknowledged));

      // The first group may have read a record from the broker that is gone.
      Set<Integer> stored = ConcurrentHashMap.newKeySet();
      Future<?> newcomer = threads.submit(() -> consume(stored));
      await("a new group gets every record")
          .atMost(TIME_LIMIT)
          .until(() -> stored.containsAll(acknowledged));
      consuming = false;
      consumer.get();
      newcomer.get();
    } finally {
      producing = false;
      consuming = false;
      threads.shutdownNow();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes each result.
  private void produce() {
    Map<String, Object> config = Map.of("bootstrap.servers", servers, "acks", "all");
    try (var producer =
        new KafkaProducer<>(config, new IntegerSerializer(), new IntegerSerializer())) {
      for (int next = 0; producing; sent = ++next) {
        int number = next;
        producer.send(
            new ProducerRecord<>(topic, number % PARTITIONS, number, number),
            (where, failure) -> {
              if (failure == null) {
                acknowledged.add(number);
              } else {
                failedSends.add(failure);
              }
            });
        LockSupport.parkNanos(BETWEEN_SENDS.toNanos());
      }
    }
  }

  private void consume(Set<Integer> numbers) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            servers,
            "group.id",
            "failover-" + UUID.randomUUID(),
            "auto.offset.reset",
            "earliest",
            "enable.auto.commit",
            false,
            "fetch.max.wait.ms",
            50);
    try (var consumer =
        new KafkaConsumer<>(config, new IntegerDeserializer(), new IntegerDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (consuming) {
        var records = consumer.poll(Duration.ofMillis(50));
        if (!records.isEmpty()) {
          // Counted only once committed, so that the group's coordinator must work too.
          consumer.commitSync();
          records.forEach(record -> numbers.add(record.value()));
        }
      }
    }
  }
}
