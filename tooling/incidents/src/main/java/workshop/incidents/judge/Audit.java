package workshop.incidents.judge;

import static java.util.stream.Collectors.toMap;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import workshop.checks.verdict.Diagnosis;
import workshop.incidents.services.Order;
import workshop.incidents.shop.Books;
import workshop.incidents.shop.Shop;
import workshop.incidents.shop.Topics;

/** Compares the books with the topic and the group, as they are when this is made. */
final class Audit {
  static final String START_AGAIN =
      "The runbook, as this cannot be undone. For a new try: ./workshop incident end, and then: ./workshop incident start --again";
  private static final String STILL_THERE =
      "The group's offsets. The orders are still in the topic, and no later one has been charged, so billing can still go back to them.";

  private final Books books;
  private final List<Books.Entry> deleted;
  private final List<Books.Entry> skipped;

  Audit(Shop shop) {
    books = shop.books();
    // Read before the books: an order is charged before it is committed.
    Map<Integer, Long> starts = startOffsets(shop);
    Map<Integer, Long> committed = shop.committedOffsets();
    deleted = books.unbilled(order -> isBefore(order, starts));
    skipped = books.unbilled(order -> isBefore(order, committed) && !isBefore(order, starts));
  }

  /** With acks=0, an order's offset is not known. */
  private static boolean isBefore(Books.Entry order, Map<Integer, Long> offsets) {
    return order.offset() >= 0 && order.offset() < offsets.getOrDefault(order.partition(), 0L);
  }

  Set<Books.Entry> lost() {
    Set<Books.Entry> lost = new HashSet<>(deleted);
    lost.addAll(skipped);
    return lost;
  }

  Optional<Diagnosis> loss(boolean symptomIsGone) {
    String start = symptomIsGone ? "Lag is gone, but " : "";
    return harm(
            deleted,
            start + "%s deleted before billing read them.",
            "Kafka deletes by age and size. It does not wait for a consumer.")
        .or(() ->
            harm(
                    skipped,
                    start + "%s skipped, and never charged.",
                    "A group never returns to what is before its committed offset.")
                .map(found ->
                    books.hasChargedAnyBehind(skipped)
                        ? found
                        : new Diagnosis(found.seen(), "", found.why(), STILL_THERE)));
  }

  Optional<Diagnosis> wrongCharges() {
    return harm(
            books.doubled(),
            "%s charged twice.",
            "Billing charges a committed record again if it reads it again.")
        .or(() ->
            orders(books.chargedThoughCancelled(), "")
                .map(orders ->
                    new Diagnosis(
                        orders + " charged from a transaction that was never committed.",
                        "",
                        "A read_uncommitted consumer gets the records of open and aborted transactions.",
                        START_AGAIN)));
  }

  Optional<Diagnosis> brokenOrder() {
    return harm(
        books.overtaken(),
        "%s charged after a later order of the same customer.",
        "Kafka keeps order only within a partition. A key that moves to another partition"
            + " overtakes its own backlog in the old one.");
  }

  private static Optional<Diagnosis> harm(List<Books.Entry> victims, String seen, String why) {
    return orders(victims, "paid ")
        .map(orders -> new Diagnosis(seen.replace("%s", orders), "", why, START_AGAIN));
  }

  private static Optional<String> orders(List<Books.Entry> some, String kind) {
    return some.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%,d %s%s"
                .formatted(some.size(), kind, some.size() == 1 ? "order was" : "orders were"));
  }

  /** Of the partitions that have a leader. */
  private static Map<Integer, Long> startOffsets(Shop shop) {
    if (!shop.topics().names().contains(Order.TOPIC)) {
      return Map.of();
    }
    Map<TopicPartition, OffsetSpec> online =
        shop.topics().describe(Order.TOPIC).partitions().stream()
            .filter(partition -> partition.leader() != null && !partition.leader().isEmpty())
            .collect(
                toMap(
                    it -> new TopicPartition(Order.TOPIC, it.partition()),
                    _ -> OffsetSpec.earliest()));
    return Topics.get(shop.topics().admin().listOffsets(online).all()).entrySet().stream()
        .collect(toMap(it -> it.getKey().partition(), it -> it.getValue().offset()));
  }
}
