package workshop.generator;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.support.TopicSpec;
import workshop.workspace.CourseTopics;
import workshop.workspace.Workspace;

/**
 * A kind of test data, and the topic that it belongs in. To add one, add it to {@link #ALL}.
 *
 * @param topicName a topic that a {@code topics.txt} defines
 * @param burst how many records are sent at the start, before the default rate applies
 */
record Scenario(
    String name, String summary, String topicName, int burst, Function<Seed, Records> records) {

  static final List<Scenario> ALL =
      List.of(
          new Scenario(
              "deserialization",
              "users as JSON, and some null values",
              "kafka-exercise-consumer-1",
              10,
              NewUsers::new),
          new Scenario(
              "users-api-data",
              "100 users, then changes to them",
              "kafka-exercise-user-data-topic",
              UserChanges.FIRST_USERS,
              UserChanges::new),
          new Scenario(
              "payments",
              "payments as JSON, some sent twice",
              "payments",
              10,
              Payments::withRepeats),
          new Scenario(
              "damaged-payments",
              "payments as JSON, some cut short",
              "incoming-payments",
              10,
              Payments::withDamage),
          new Scenario(
              "shop-purchases",
              "purchases by five users, keyed by shop",
              "shop-purchases",
              20,
              ShopPurchases::new),
          new Scenario(
              "card-payments",
              "the same as damaged-payments, for retries",
              "card-payments",
              10,
              Payments::withDamage),
          new Scenario(
              "till-sales",
              "sales with their times, some late",
              "till-sales",
              TillSales.BACKLOG,
              TillSales::new),
          retention("compact", "compacted-topic", "ten keys, compacted"),
          retention("delete", "expiring-topic", "ten keys, deleted after 10 s"),
          retention(
              "compact-delete", "compacted-expiring-topic", "ten keys, compacted and deleted"),
          new Scenario("sales", "amounts in cents, by shop", "sales", 10, Sales::new),
          new Scenario(
              "parcel-updates",
              "the stages of parcels, in order",
              "parcel-updates",
              50,
              ParcelUpdates::new),
          new Scenario(
              "thumbnail-jobs",
              "file names, some not pictures",
              "thumbnail-jobs",
              20,
              ThumbnailJobs::new));

  private static Scenario retention(String policy, String topic, String summary) {
    String name = "retention-policy-" + policy + "-publisher";
    return new Scenario(name, summary, topic, 50, Timestamps::new);
  }

  TopicSpec topic() {
    return new CourseTopics(Workspace.current().root()).named(topicName);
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
