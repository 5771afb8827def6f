package workshop.checks.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import workshop.agent.Protocol.Event;

/** What the producers and consumers of one run have done. Its size does not grow with the run. */
public final class Clients {
  private static final int MAX_REMEMBERED = 100;

  private final List<String> groups = new ArrayList<>();
  private final List<Long> firstSendTimes = new ArrayList<>();
  private final Map<TopicPartition, Long> firstPolled = new HashMap<>();
  private final Map<TopicPartition, Long> lastPolled = new HashMap<>();
  private final List<String> unknownSettings = new ArrayList<>();
  private @Nullable Failure misuse;
  private Duration linger = Duration.ZERO;
  private long producers;
  private long open;
  private long sent;
  private long answered;
  private long answeredWithoutOffset;
  private long mostInFlight;
  private long polled;

  synchronized void record(Event event, List<String> fields) {
    switch (event) {
      case PRODUCER_OPENED -> {
        linger = Duration.ofMillis(Long.parseLong(fields.get(0)));
        producers++;
        open++;
      }
      case CONSUMER_OPENED -> {
        remember(groups, fields.get(0));
        open++;
      }
      case CLIENT_CLOSED -> open--;
      case SENT -> {
        remember(firstSendTimes, Long.parseLong(fields.get(0)));
        sent++;
        mostInFlight = Math.max(mostInFlight, sent - answered);
      }
      case ANSWERED -> {
        answered++;
        answeredWithoutOffset += Long.parseLong(fields.get(0)) < 0 ? 1 : 0;
      }
      case POLLED -> {
        TopicPartition partition =
            new TopicPartition(fields.get(0), Integer.parseInt(fields.get(1)));
        long first = Long.parseLong(fields.get(2));
        long last = Long.parseLong(fields.get(3));
        firstPolled.putIfAbsent(partition, first);
        lastPolled.merge(partition, last, Math::max);
        polled += last - first + 1;
      }
      case OTHER_CLUSTER, SETTINGS_DROPPED, MISSPELT_SETTING, CALLBACK_BLOCKED -> {
        if (misuse == null) {
          misuse = Misuse.of(event, fields);
        }
      }
      case UNKNOWN_SETTING -> remember(unknownSettings, fields.get(0));
      case READY, THREADS -> throw new IllegalArgumentException(event + " is not about a client");
    }
  }

  /** The first that the agent saw. */
  synchronized Optional<Failure> misuse() {
    return Optional.ofNullable(misuse);
  }

  synchronized List<String> unknownSettings() {
    return unknownSettings.stream().distinct().toList();
  }

  public synchronized long producersOpened() {
    return producers;
  }

  /** The linger.ms of the latest producer. Timing its batches would measure the machine too. */
  public synchronized Duration linger() {
    return linger;
  }

  /** The group of each consumer that was opened; "null" for one with none. */
  public synchronized List<String> groups() {
    return List.copyOf(groups);
  }

  public synchronized boolean allClosed() {
    return open <= 0;
  }

  /** How many times send() was called. */
  public synchronized long sent() {
    return sent;
  }

  /** How many sends have succeeded or failed. */
  public synchronized long answered() {
    return answered;
  }

  /** Sends that failed, or that no broker acknowledged because acks is 0. */
  public synchronized long answeredWithoutOffset() {
    return answeredWithoutOffset;
  }

  /** The most sends that were ever unanswered at once. */
  public synchronized long mostInFlight() {
    return mostInFlight;
  }

  /** Between two of the first hundred sends, counted from 0. */
  public synchronized Duration timeBetweenSends(int earlier, int later) {
    return Duration.ofNanos(firstSendTimes.get(later) - firstSendTimes.get(earlier));
  }

  /** The span of offsets that polls have returned: a count of records, if the log has no gaps. */
  public synchronized long polled() {
    return polled;
  }

  /** Whether a poll has returned this record, or a later one of its partition. */
  public synchronized boolean polledUpTo(RecordMetadata record) {
    TopicPartition partition = new TopicPartition(record.topic(), record.partition());
    return lastPolled.getOrDefault(partition, -1L) >= record.offset();
  }

  public synchronized OptionalLong firstPolled(TopicPartition partition) {
    Long offset = firstPolled.get(partition);
    return offset == null ? OptionalLong.empty() : OptionalLong.of(offset);
  }

  private static <T> void remember(List<T> list, T item) {
    if (list.size() < MAX_REMEMBERED) {
      list.add(item);
    }
  }
}
