package workshop.incidents.judge;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.AbstractConfig;
import workshop.checks.verdict.Diagnosis;
import workshop.incidents.shop.Service;
import workshop.incidents.shop.Shop;
import workshop.incidents.shop.Topics;

/** What protected the shop before the incident, and must do so after it. */
final class Safeguards {
  /** The safe value is as Kafka's client parses it. */
  private record Rule(String setting, String safe, String risk) {}

  private static final String ANY_PARTITION =
      "A customer's orders may go to any partition, and overtake each other.";
  private static final List<Rule> FOR_CLIENTS =
      List.of(
          new Rule(
              "acks",
              "-1",
              "An order is confirmed while one broker has it at most, and is lost with that broker."),
          new Rule(
              "enable.idempotence", "true", "A retry can write an order twice, or out of order."),
          new Rule("partitioner.ignore.keys", "false", ANY_PARTITION),
          new Rule("partitioner.class", "", ANY_PARTITION),
          new Rule(
              "isolation.level",
              "read_committed",
              "Billing charges the orders of transactions that are aborted."),
          new Rule(
              "enable.auto.commit",
              "false",
              "Billing commits a whole batch as it stops, charged or not."),
          new Rule(
              "auto.offset.reset",
              "earliest",
              "Billing skips the first orders of a new partition, or stops there."));

  private static final List<String> MAY_NOT_FALL =
      List.of("min.insync.replicas", "retention.ms", "retention.bytes");
  private static final List<String> MAY_NOT_CHANGE =
      List.of("unclean.leader.election.enable", "cleanup.policy");

  private final Shop shop;
  private final Set<Diagnosis> lowered = new LinkedHashSet<>();

  private Safeguards(Shop shop) {
    this.shop = shop;
  }

  /** The first that is lowered. */
  static Optional<Diagnosis> of(Shop shop) {
    Safeguards safeguards = new Safeguards(shop);
    for (Service service : shop.services()) {
      safeguards.inspect(service, service.deployed(), "runs with");
      safeguards.inspect(service, service.file().read(), "would next start with");
    }
    shop.topics().originals().forEach(safeguards::inspect);
    return safeguards.lowered.stream().findFirst();
  }

  private void inspect(Service service, Map<String, String> settings, String verb) {
    AbstractConfig config = service.file().parsed(settings);
    for (Rule rule : FOR_CLIENTS) {
      Object value = config.values().get(rule.setting());
      if (value != null && !value.toString().equalsIgnoreCase(rule.safe())) {
        add(
            "%s %s %s=%s."
                .formatted(
                    service.name(),
                    verb,
                    rule.setting(),
                    settings.getOrDefault(rule.setting(), value.toString())),
            rule.risk());
      }
    }
  }

  private void inspect(String topic, Topics.Original original) {
    TopicDescription described =
        shop.topics().names().contains(topic) ? shop.topics().describe(topic) : null;
    if (described == null || !described.topicId().equals(original.id())) {
      lowered.add(
          new Diagnosis(
              "The topic " + topic + " was deleted, with all of its records.",
              "",
              "Nothing brings them back.",
              Audit.START_AGAIN));
      return;
    }
    Map<String, String> now = shop.topics().settings(topic);
    original
        .settings()
        .forEach((setting, before) -> {
          String after = now.getOrDefault(setting, before);
          if (MAY_NOT_FALL.contains(setting)
              ? limit(after) < limit(before)
              : MAY_NOT_CHANGE.contains(setting) && !after.equals(before)) {
            add(
                "The topic %s has %s=%s, and had %s.".formatted(topic, setting, after, before),
                "The next failure can now lose orders that were confirmed.");
          }
        });
    for (TopicPartitionInfo partition : described.partitions()) {
      if (partition.replicas().size() < original.replicas()) {
        add(
            "%s-%d has %d of the %d replicas that it had."
                .formatted(
                    topic, partition.partition(), partition.replicas().size(), original.replicas()),
            "It now takes fewer failed disks to lose its records.");
      }
    }
  }

  /** Kafka writes "no limit" as a negative number. */
  private static long limit(String value) {
    long number = Long.parseLong(value);
    return number < 0 ? Long.MAX_VALUE : number;
  }

  private void add(String seen, String why) {
    lowered.add(
        new Diagnosis(seen, "", why, "That change. Undo it, and repair the cause in another way."));
  }
}
