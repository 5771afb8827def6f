package workshop.checks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import workshop.support.RegistryConnection;
import workshop.support.TopicSpec;

/**
 * What one solution is given, how its work is seen, and what it promises. Records have numbers, and
 * go to the partitions in turn, so a number says where its record is.
 */
public abstract class Workload {
  public static final String GROUP = "soak";

  /** A multiple of each topic's partitions, so that a key stays in one partition. */
  public static final int KEYS = 120;

  private static final Pattern NAME = Pattern.compile("record-(\\d+)");
  private static final int MAX_SHOWN = 20;

  public Broker broker;
  public TopicSpec topic;

  private final BitSet effects = new BitSet();
  private final BitSet repeated = new BitSet();
  private final BitSet overtaken = new BitSet();

  /** The interval is a prime, so that every partition gets null values. */
  public static boolean isNull(int number) {
    return number % 997 == 100;
  }

  public void prepare(Broker broker, TopicSpec topic) {
    this.broker = broker;
    this.topic = topic;
  }

  public final ProducerRecord<byte[], byte[]> record(int number) {
    byte[] value = isNull(number) ? null : bytes(number);
    return new ProducerRecord<>(topic.name(), number % topic.partitions(), key(number), value);
  }

  public byte[] key(int number) {
    return ("key-" + number % KEYS).getBytes(UTF_8);
  }

  public String value(int number) {
    return "record-" + number;
  }

  public byte[] bytes(int number) {
    return value(number).getBytes(UTF_8);
  }

  public List<String> arguments() {
    return List.of();
  }

  /** Called first, if the exercise needs a schema registry. */
  public void use(RegistryConnection registry) {}

  public boolean takesInstanceName() {
    return false;
  }

  /** Whether it goes to the broker so often that 100,000 records would take minutes. */
  public boolean isSlow() {
    return false;
  }

  public boolean commitsRarely() {
    return false;
  }

  /** One in so many calls to its service fails. Few do where each failure costs a restart. */
  public int failedCallEvery() {
    return 1000;
  }

  /** The effect of a call to its service, and the answer. */
  public String serve(List<String> request) {
    request.forEach(this::noteEffectsIn);
    return "done";
  }

  public void printed(String line) {}

  /** Whether its README says that this failure ends the program. */
  public boolean mayEndWith(String errors, boolean brokerCrashed) {
    return false;
  }

  /** How many records have taken effect. */
  public int progress() {
    synchronized (this) {
      return effects.cardinality();
    }
  }

  /** How many members its group has, or -1 in a rebalance. */
  public int members() {
    var group =
        Broker.resultOf(broker.admin.describeConsumerGroups(List.of(GROUP)).all()).get(GROUP);
    return group.members().isEmpty() || group.groupState() == GroupState.STABLE
        ? group.members().size()
        : -1;
  }

  public final Map<TopicPartition, OffsetAndMetadata> commits() {
    return Broker.resultOf(
        broker.admin.listConsumerGroupOffsets(GROUP).partitionsToOffsetAndMetadata());
  }

  /** Tells which records its group has committed by now. */
  public IntPredicate committed() {
    long[] offsets = new long[topic.partitions()];
    commits()
        .forEach((each, commit) -> {
          if (each.topic().equals(topic.name())) {
            offsets[each.partition()] = commit.offset();
          }
        });
    return number -> number / offsets.length < offsets[number % offsets.length];
  }

  /** Called when the instances have stopped, with the committed records that have a value. */
  public void verify(List<Integer> committed) {
    requireNoneLost(committed);
  }

  private synchronized void requireNoneLost(List<Integer> committed) {
    assertThat(committed.stream().filter(number -> !effects.get(number)).limit(MAX_SHOWN))
        .as("records that were lost")
        .isEmpty();
  }

  public final synchronized void requireNoRepeats() {
    assertThat(repeated.stream().limit(MAX_SHOWN)).as("records that took effect twice").isEmpty();
  }

  /** A restart may repeat old records, but no record may first take effect after its successor. */
  public final synchronized void requireOrderForEachKey() {
    assertThat(overtaken.stream().limit(MAX_SHOWN)).as("records that were overtaken").isEmpty();
  }

  /** Notes the effect of each record that this text names. */
  public final void noteEffectsIn(String text) {
    NAME.matcher(text).results().forEach(name -> noteEffect(Integer.parseInt(name.group(1))));
  }

  public final synchronized void noteEffect(int number) {
    if (effects.get(number)) {
      repeated.set(number);
    } else if (effects.get(number + (isNull(number + KEYS) ? 2 : 1) * KEYS)) {
      overtaken.set(number);
    }
    effects.set(number);
  }
}
