package workshop.incidents.shop;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import workshop.cluster.Cluster;
import workshop.cluster.Node;
import workshop.incidents.services.Order;
import workshop.support.SetupException;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** All that an incident sets up and breaks. Checkout writes orders, and billing charges them. */
public final class Shop {
  /** An order that has waited longer, for its confirmation or its charge, is late. */
  public static final Duration ON_TIME = Duration.ofMillis(1500);

  private static final Wait TO_SHOW = new Wait(Duration.ofSeconds(60));

  private final Workspace workspace;
  private final Cluster cluster;
  private final Path settingsFolder;
  private final String address;
  private final Random random = new Random();
  private final Books books = new Books(random.nextLong(100_000, 500_000));
  private final Customers customers = new Customers(books, random);
  private final PaymentProvider provider = new PaymentProvider();
  private final Partner partner;
  private final Topics topics;
  private final Map<String, Service> services = new ConcurrentSkipListMap<>();
  private final Map<String, String> facts = new ConcurrentHashMap<>();

  /** The workspace's state is the incident's own. The address is the supervisor's. */
  public Shop(Workspace workspace, Cluster cluster, Path settingsFolder, String address) {
    this.workspace = workspace;
    this.cluster = cluster;
    this.settingsFolder = settingsFolder;
    this.address = address;
    topics = new Topics(cluster.bootstrapServers());
    partner = new Partner(this);
  }

  public Service checkout() {
    return service("checkout", false);
  }

  public Service billing() {
    return service("billing", true);
  }

  /** The shop has this one only if the incident asks for it. */
  public Service importer() {
    return service("importer", false);
  }

  private synchronized Service service(String name, boolean isConsumer) {
    return services.computeIfAbsent(
        name,
        _ ->
            new Service(
                this,
                new SettingsFile(name, isConsumer, settingsFolder.resolve(name + ".properties"))));
  }

  public List<Service> services() {
    return List.copyOf(services.values());
  }

  public Cluster cluster() {
    return cluster;
  }

  public Topics topics() {
    return topics;
  }

  public Books books() {
    return books;
  }

  public Customers customers() {
    return customers;
  }

  public PaymentProvider provider() {
    return provider;
  }

  public Partner partner() {
    return partner;
  }

  /** A random number. Both limits are included. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** The value takes the place of {@code ${name}} in the incident's pages. */
  public void fact(String name, Object value) {
    facts.put(name, value.toString());
  }

  /** A random broker. The fact "broker" is its name, and "others" the ids of the rest. */
  public Node pickBroker() {
    List<Node> others = new ArrayList<>(cluster.brokers());
    Node broker = others.remove(random.nextInt(others.size()));
    fact("broker", broker.name());
    fact(
        "others",
        others.stream()
            .map(other -> Integer.toString(other.id()))
            .collect(Collectors.joining(",")));
    return broker;
  }

  public Map<String, String> facts() {
    return Map.copyOf(facts);
  }

  /** With three replicas, of which two must be in sync. */
  public void createOrders(int partitions) {
    createOrders(new NewTopic(Order.TOPIC, partitions, (short) 3), Instant.now());
  }

  /** It starts with a random number of orders from that time, which billing has charged. */
  public void createOrders(NewTopic topic, Instant time) {
    topics.create(topic);
    Map<TopicPartition, OffsetAndMetadata> ends = new HashMap<>();
    write(between(100, 900), time)
        .forEach((order, at) -> {
          books.charge(order.id(), 0);
          books.settle(order.id());
          ends.put(
              new TopicPartition(at.topic(), at.partition()),
              new OffsetAndMetadata(at.offset() + 1));
        });
    Topics.get(topics.admin().alterConsumerGroupOffsets(group(), ends).all());
  }

  /** Orders that were paid at that time, and that billing has not seen yet. */
  public void addBacklog(int count, Instant time) {
    write(count, time);
  }

  private Map<Order, RecordMetadata> write(int count, Instant time) {
    boolean byStore = checkout().deployed().getOrDefault("shop.key", "").equals("store");
    List<Order> orders = Stream.generate(customers::next).limit(count).toList();
    List<RecordMetadata> stored =
        topics.send(
            orders.stream()
                .map(order ->
                    new ProducerRecord<>(
                        Order.TOPIC,
                        null,
                        time.toEpochMilli(),
                        byStore ? order.store() : order.customer(),
                        order.toJson()))
                .toList());
    Map<Order, RecordMetadata> places = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      books.confirm(orders.get(i).id(), stored.get(i).partition(), stored.get(i).offset(), time);
      places.put(orders.get(i), stored.get(i));
    }
    return places;
  }

  /** Where billing's group is in each partition of the orders. */
  public Map<Integer, Long> committedOffsets() {
    Map<Integer, Long> offsets = new TreeMap<>();
    Topics.get(topics.admin().listConsumerGroupOffsets(group()).partitionsToOffsetAndMetadata())
        .forEach((partition, committed) -> {
          if (committed != null && partition.topic().equals(Order.TOPIC)) {
            offsets.put(partition.partition(), committed.offset());
          }
        });
    return offsets;
  }

  private String group() {
    return billing().deployed().getOrDefault("group.id", "");
  }

  /** Starts checkout and that many instances of billing, and lets the customers in. */
  public void open(int billingInstances) {
    Thread starting = Thread.ofVirtual().start(() -> checkout().scale(1));
    billing().scale(billingInstances);
    await(() -> !starting.isAlive());
    customers.start();
  }

  /** Waits until an order is late for its charge. */
  public void awaitLag() {
    await(() ->
        books
            .oldestUnbilled(List.of())
            .filter(order -> order.age().compareTo(ON_TIME) > 0)
            .isPresent());
  }

  public void await(BooleanSupplier condition) {
    if (!TO_SHOW.until(condition)) {
      throw new SetupException(
          "The incident was not set up after " + TO_SHOW.limit().toSeconds() + " seconds.",
          "Try again. If it fails again, check this machine with: ./workshop doctor");
    }
  }

  Workspace workspace() {
    return workspace;
  }

  String address() {
    return address;
  }
}
