package workshop.generator;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.support.TopicSpec;

/**
 * A kind of test data, and the topic that it belongs in. To add one, add it to {@link #ALL}.
 *
 * @param burst how many records are sent at once, before the trickle
 */
record Scenario(
    String name, String summary, TopicSpec topic, int burst, Function<Seed, Records> records) {

  static final List<Scenario> ALL =
      List.of(
          new Scenario(
              "deserialization",
              "users as JSON, and some null values",
              new TopicSpec("kafka-exercise-consumer-1", 3),
              10,
              NewUsers::new),
          new Scenario(
              "users-api-data",
              "100 users, then changes to them",
              new TopicSpec(
                  "kafka-exercise-user-data-topic",
                  3,
                  Map.of(
                      "cleanup.policy", "compact",
                      "segment.ms", "30000",
                      "min.cleanable.dirty.ratio", "0.01")),
              UserChanges.FIRST_USERS,
              UserChanges::new),
          new Scenario(
              "payments",
              "payments as JSON, some sent twice",
              new TopicSpec("payments", 3),
              10,
              Payments::withRepeats),
          new Scenario(
              "damaged-payments",
              "payments as JSON, some cut short",
              new TopicSpec("incoming-payments", 3),
              10,
              Payments::withDamage),
          new Scenario(
              "shop-purchases",
              "purchases by five users, keyed by shop",
              new TopicSpec("shop-purchases", 3),
              20,
              ShopPurchases::new),
          retention(
              "compact",
              "compacted-topic",
              "ten keys, compacted",
              Map.of(
                  "cleanup.policy", "compact",
                  "segment.ms", "5000",
                  "min.cleanable.dirty.ratio", "0.01")),
          retention(
              "delete",
              "expiring-topic",
              "ten keys, deleted after 10 s",
              Map.of(
                  "cleanup.policy", "delete",
                  "segment.ms", "5000",
                  "retention.ms", "10000")),
          retention(
              "compact-delete",
              "compacted-expiring-topic",
              "ten keys, compacted and deleted",
              Map.of(
                  "cleanup.policy", "compact,delete",
                  "segment.ms", "5000",
                  "min.cleanable.dirty.ratio", "0.01",
                  "retention.ms", "10000")),
          new Scenario(
              "sales", "amounts in cents, by shop", new TopicSpec("sales", 4), 10, Sales::new),
          new Scenario(
              "parcel-updates",
              "the stages of parcels, in order",
              new TopicSpec("parcel-updates", 3),
              50,
              ParcelUpdates::new),
          new Scenario(
              "thumbnail-jobs",
              "file names, some of no picture",
              new TopicSpec("thumbnail-jobs", 1),
              20,
              ThumbnailJobs::new));

  /** Only a closed segment is compacted or deleted, so each of these has a short segment.ms. */
  private static Scenario retention(
      String policy, String topic, String summary, Map<String, String> config) {
    String name = "retention-policy-" + policy + "-publisher";
    return new Scenario(name, summary, new TopicSpec(topic, 1, config), 50, Timestamps::new);
  }

  static Scenario named(String name) {
    for (Scenario scenario : ALL) {
      if (scenario.name.equalsIgnoreCase(name.strip())) {
        return scenario;
      }
    }
    throw new SetupException(
        name.isEmpty()
            ? "The scenario is missing."
            : "There is no scenario named \"" + TerminalText.printable(name) + "\".",
        "Choose one of: " + ALL.stream().map(Scenario::name).collect(Collectors.joining(", ")));
  }
}
