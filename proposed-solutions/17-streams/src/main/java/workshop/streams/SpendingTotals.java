package workshop.streams;

import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.KeyValueStore;
import workshop.streams.given.Application;
import workshop.streams.given.SkipNullValues;
import workshop.streams.given.Spending;
import workshop.streams.given.StateFolder;
import workshop.streams.given.Values;
import workshop.support.Settings;
import workshop.support.User;

/** Publishes what each user has spent. The first argument, if any, names this instance. */
public final class SpendingTotals {
  public static void main(String[] args) throws Exception {
    Settings settings = Settings.load();
    String purchases = settings.topic("shop-purchases");
    String users = settings.prefixed("kafka-exercise-user-data-topic");
    String output = settings.prefixed("user-spending");
    settings.requireCluster(purchases, users, output);

    Properties config = settings.clientProperties();
    configure(config, settings.group("spending-totals"));
    config.put(StreamsConfig.STATE_DIR_CONFIG, StateFolder.prepare(settings, purchases, args));

    StreamsBuilder builder = new StreamsBuilder();
    publish(builder, addUp(builder, purchases), users, output);
    Application.runUntilStopped(builder.build(), config);
  }

  private static void configure(Properties config, String applicationId) {
    // Step 1: Configure the application
    // It names the consumer group, and the topics in which the state is kept.
    config.put(StreamsConfig.APPLICATION_ID_CONFIG, applicationId);
    // By default, a purchase that is read again after a crash is also added again.
    config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    // End of step 1
  }

  private static KTable<Long, Long> addUp(StreamsBuilder builder, String purchases) {
    // Step 2: Add up each user's purchases
    // The names become those of topics. Generated ones would shift when the topology changes.
    return builder.stream(purchases, Consumed.with(Serdes.String(), Values.PURCHASE))
        .processValues(SkipNullValues::new)
        .groupBy(
            (shop, purchase) -> purchase.userId(),
            Grouped.with("by-user", Serdes.Long(), Values.PURCHASE))
        .aggregate(
            () -> 0L,
            (userId, purchase, total) -> total + purchase.cents(),
            Materialized.<Long, Long, KeyValueStore<Bytes, byte[]>>as("totals")
                .withValueSerde(Serdes.Long()));
    // End of step 2
  }

  private static void publish(
      StreamsBuilder builder, KTable<Long, Long> totals, String users, String output) {
    // Step 3: Join the totals to the users
    KTable<Long, User> usersById =
        builder.table(users, Consumed.with(Serdes.Long(), Values.USER), Materialized.as("users"));
    // Both sides are tables, so a change to either gives a new result, whichever comes first.
    totals
        .join(usersById, (cents, user) -> new Spending(user.firstName(), cents))
        .toStream()
        .peek((userId, spending) -> System.out.println("user " + userId + ": " + spending))
        .to(output, Produced.with(Serdes.Long(), Values.SPENDING));
    // End of step 3
  }
}
