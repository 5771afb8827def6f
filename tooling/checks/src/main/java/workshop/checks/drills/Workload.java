package workshop.checks.drills;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.ProgramTime.Pace;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

/**
 * What a program is given to do in each drill, and what counts as its effect. For a consumer that
 * is to print a record, unless the workload says otherwise.
 */
public final class Workload {
  /** The marker of a record that is sent with a null value. */
  public static final String TOMBSTONE = " null";

  /** Calls a program that serves HTTP, and passes on the items that it says it has stored. */
  public interface Caller {
    void call(int port, List<Item> items, Consumer<List<Item>> confirmed);
  }

  /** Makes a new database, in which an earlier run has saved these items and published none. */
  public interface DatabaseFactory {
    DrillDatabase withBacklog(List<Item> backlog);
  }

  /**
   * The partition and key of each record. The first five come in one poll, the rest in the next.
   */
  private static final List<String> LAYOUT =
      List.of("0a", "0b", "0a", "1c", "1c", "0b", "0a", "1d", "1c");

  private static final int FIRST_BATCH = 5;
  private static final int BACKLOG_IN_A_DATABASE = 3;
  private static final int MIDDLE_OF_THE_FIRST_BATCH = 1;
  private static final Set<Integer> BOUND_FOR_DEAD_LETTERS = Set.of(2, 6);
  private static final Set<Integer> FAILING_ONCE = Set.of(1, 3);
  private static final int FAILING_ALWAYS = 6;

  final TopicSpec topic;
  final String noun;
  final boolean consumes;
  final Map<String, String> config = new HashMap<>();
  final Map<TopicSpec, BiConsumer<ScratchTopic, List<Item>>> otherTopics = new HashMap<>();
  Function<Item, byte[]> key = item -> new byte[0];
  Function<Item, byte[]> value = item -> new byte[0];
  Function<Item, String> unreadable = item -> "?" + item.token();
  String verb = "printed";
  @Nullable String answer;
  @Nullable Function<List<String>, String> idempotencyKey;
  @Nullable TopicSpec output;
  @Nullable TopicSpec retries;
  @Nullable Caller caller;
  @Nullable DatabaseFactory databases;
  boolean hasDeadLetters;
  boolean hasTrailingRecords;
  boolean isShared;
  boolean isEndless;
  boolean isSlowToStart;
  Pace pace = Pace.BRISK;
  List<String> waitingClasses = List.of();
  List<String> arguments = List.of();
  List<String> argumentsOfASecondMember = List.of();
  @Nullable BiPredicate<ScratchGroup, List<ScratchTopic>> drained;
  Function<Item, String> sourceLine = Item::token;
  int sourceLinesAtATime;
  private int size;
  private Function<Item, String> marker = Item::token;

  private Workload(TopicSpec topic, String noun, boolean consumes, int size) {
    this.topic = topic;
    this.noun = noun;
    this.consumes = consumes;
    this.size = size;
  }

  /** The noun names one record, as in "payment". Each value must contain its item's token. */
  public static Workload consuming(
      TopicSpec topic, String noun, Function<Item, byte[]> key, Function<Item, byte[]> value) {
    Workload workload = new Workload(topic, noun, true, LAYOUT.size());
    workload.key = key;
    workload.value = value;
    return workload;
  }

  /** A program that sends this many records and ends. */
  public static Workload producing(TopicSpec topic, String noun, int count) {
    return new Workload(topic, noun, false, count).storingIn(topic);
  }

  /** The same, for a program that makes up its own records. Each has one of these markers. */
  public static Workload producing(TopicSpec topic, String noun, List<String> markers) {
    return producing(topic, noun, markers.size()).markedBy(item -> markers.get(item.index()));
  }

  /** In place of a few bytes that are not JSON. Only the record's key then has its token. */
  public Workload unreadableAs(String text) {
    unreadable = item -> text;
    return this;
  }

  public Workload markedBy(Function<Item, String> text) {
    marker = text;
    return this;
  }

  /** The work is a call to a service, which gives this answer. The verb is for the timeline. */
  public Workload calling(String pastTense, String constantAnswer) {
    verb = pastTense;
    answer = constantAnswer;
    return this;
  }

  /** The service ignores a request whose key it has had before. */
  public Workload idempotentBy(Function<List<String>, String> keyOfRequest) {
    idempotencyKey = keyOfRequest;
    return this;
  }

  /** The effect is a record in this topic that a read_committed consumer sees. */
  public Workload storingIn(TopicSpec results) {
    output = results;
    return this;
  }

  /** Some records are unreadable in every drill. Their effect is a record in this topic. */
  public Workload withDeadLettersIn(TopicSpec letters) {
    hasDeadLetters = true;
    return storingIn(letters);
  }

  /**
   * In every drill, the service fails once for some records, which the program's group reads again
   * from the retry topic. For one it always fails, and its effect is a dead letter.
   */
  public Workload retryingThrough(TopicSpec retryTopic, TopicSpec letters) {
    retries = retryTopic;
    return withDeadLettersIn(letters);
  }

  /**
   * Each partition ends with a record that need have no effect, such as one that closes a window.
   */
  public Workload withTrailingRecords() {
    hasTrailingRecords = true;
    return this;
  }

  /** A further topic that the program needs, with what is to be in it. */
  public Workload with(TopicSpec other, BiConsumer<ScratchTopic, List<Item>> fill) {
    otherTopics.put(other, fill);
    return this;
  }

  /** The program gets its records from a service, as lines. No lines mean the end. */
  public Workload readingLines(int atATime, Function<Item, String> line) {
    sourceLinesAtATime = atATime;
    sourceLine = line;
    return this;
  }

  /**
   * A producer that saves each item in a database. The first three are there already, and it asks a
   * service for the line of each other one. Its SQL statements are steps, and it is restarted.
   */
  public Workload savingIn(DatabaseFactory factory, Function<Item, String> line) {
    databases = factory;
    sourceLine = line;
    return endless();
  }

  /** A producer that runs until it is stopped. */
  public Workload endless() {
    isEndless = true;
    return this;
  }

  /** A producer that sends what it is asked to, until it is stopped. */
  public Workload serving(Caller client) {
    caller = client;
    return endless();
  }

  /** Jobs in a queue: one partition, and no batches. */
  public Workload inAShareGroup() {
    isShared = true;
    size = FIRST_BATCH;
    return this;
  }

  /** For a program whose commits do not show that it is done, as it has topics of its own. */
  public Workload drainedWhen(BiPredicate<ScratchGroup, List<ScratchTopic>> groupAndInputs) {
    drained = groupAndInputs;
    return this;
  }

  /** For a program that does something once a minute. */
  public Workload withAFastClock() {
    pace = Pace.RACING;
    return this;
  }

  /** For a library that does the program's waiting: time is shortened in these classes too. */
  public Workload waitingIn(String... classNames) {
    waitingClasses = List.of(classNames);
    return this;
  }

  /** Each event is then injected at one step of each kind. */
  public Workload slowToStart() {
    isSlowToStart = true;
    return this;
  }

  public Workload arguments(String... all) {
    arguments = List.of(all);
    return this;
  }

  public Workload argumentsOfASecondMember(String... all) {
    argumentsOfASecondMember = List.of(all);
    return this;
  }

  /** Adds to what {@code Settings.clientProperties()} gives the program. */
  public Workload config(String name, Object setting) {
    config.put(name, setting.toString());
    return this;
  }

  /** The records, of which one in the middle of a batch is of the given kind. */
  List<Item> items(long firstToken, Item.Kind odd) {
    List<Item> items = new ArrayList<>();
    long[] nextOffsets = new long[2];
    for (int index = 0; index < size; index++) {
      String place = LAYOUT.get(index);
      int partition = consumes && !isShared ? place.charAt(0) - '0' : 0;
      Item.Kind kind = index == MIDDLE_OF_THE_FIRST_BATCH ? odd : Item.Kind.GOOD;
      if (hasDeadLetters && retries == null && BOUND_FOR_DEAD_LETTERS.contains(index)) {
        kind = Item.Kind.UNREADABLE;
      }
      String token = Long.toString(firstToken + index);
      // A value that is null cannot carry the token.
      String name = kind == Item.Kind.GOOD ? "key-" + place.charAt(1) : token;
      int batch = batchOf(index);
      long offset = nextOffsets[partition]++;
      Item unmarked = new Item(index, batch, partition, offset, name, token, "", kind);
      items.add(
          new Item(index, batch, partition, offset, name, token, marker.apply(unmarked), kind));
    }
    return items;
  }

  private int batchOf(int index) {
    if (databases != null) {
      return Math.max(0, index + 1 - BACKLOG_IN_A_DATABASE);
    }
    return consumes ? index / FIRST_BATCH : 0;
  }

  boolean effectIsStored(Item item) {
    return output != null && hasDeadLetters != canSucceed(item);
  }

  /** Work can then be left when the input is committed. */
  boolean hasTopicsOfItsOwn() {
    return drained != null || retries != null;
  }

  boolean canSucceed(Item item) {
    return item.isGood() && !serviceFailsFor(item, true);
  }

  /** Whether it does so with no event. */
  boolean serviceFailsFor(Item item, boolean hasFailedBefore) {
    return retries != null
        && (item.index() == FAILING_ALWAYS
            || (FAILING_ONCE.contains(item.index()) && !hasFailedBefore));
  }

  /** The records that follow the items, and that no invariant looks at. */
  List<Item> trailing(List<Item> items) {
    Map<Integer, Item> after = new HashMap<>();
    for (Item last : hasTrailingRecords ? items : List.<Item>of()) {
      int partition = last.partition();
      after.put(
          partition,
          new Item(size, last.batch(), partition, last.offset() + 1, "", "0", "", Item.Kind.GOOD));
    }
    return List.copyOf(after.values());
  }

  /** A consumer's records go by their offsets, and a producer's by their numbers. */
  String name(Collection<Item> items) {
    if (consumes) {
      return Item.offsets(items);
    }
    Stream<Integer> indexes = items.stream().map(Item::index);
    // A program with a database sends again after a failure, and then the order matters.
    return (databases == null ? indexes.distinct().sorted() : indexes)
        .map(index -> "#" + (index + 1))
        .collect(joining(" "));
  }

  String count(Collection<Item> items) {
    return items.size() + " " + noun + (items.size() == 1 ? "" : "s");
  }
}
