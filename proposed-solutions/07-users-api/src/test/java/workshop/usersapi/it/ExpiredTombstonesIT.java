package workshop.usersapi.it;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.usersapi.it.Instance.eventually;
import static workshop.usersapi.it.Json.served;
import static workshop.usersapi.it.Json.user;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.checks.harness.Relay;

/** Kafka drops a tombstone after delete.retention.ms, whether or not every reader has seen it. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "A broker there never compacts.")
class ExpiredTombstonesIT {
  private static final Duration RETENTION = Duration.ofSeconds(6);

  @ParameterizedTest(name = "only the fetches are cut off: {0}")
  @ValueSource(booleans = {false, true})
  void anInstanceThatMissedATombstoneDoesNotServeItsUser(boolean onlyFetches) throws Exception {
    AtomicBoolean cut = new AtomicBoolean();
    Relay.Handler network =
        (request, broker) -> {
          byte[] response = broker.ask(request);
          if (cut.get() && (!onlyFetches || request.kind() == ApiKeys.FETCH)) {
            throw new IOException("The network is cut.");
          }
          return response;
        };
    try (Topic topic = Topic.compacted(1);
        Relay relay = new Relay(topic.broker(), network)) {
      topic.set("delete.retention.ms", Long.toString(RETENTION.toMillis()));
      topic.set("min.cleanable.dirty.ratio", "0");
      topic.set("segment.ms", "1");
      topic.send(0, 1, user(1, "Deleted"));
      Map<String, String> relayed = Map.of("KAFKA_BOOTSTRAP_SERVERS", relay.address());
      try (Instance connected = Instance.on(topic).ready();
          Instance cutOff = new Instance(topic, Instance.jvm().quickStart(), relayed).ready()) {
        cut.set(true);
        connected.send("DELETE", "/users/1", "").expect(200);
        assertThat(cutOff.users()).containsExactly(served(1, "Deleted"));

        // The cleaner leaves the newest segment alone, so each round starts another.
        eventually()
            .untilAsserted(() -> {
              topic.send(0, 2, user(2, "Ada"));
              assertThat(topic.values()).allMatch(user(2, "Ada")::equals);
            });
        cut.set(false);

        assertThat(cutOff.isHealthy()).isFalse();
        assertThat(cutOff.exitStatus()).isEqualTo(2);
        assertThat(cutOff.output()).contains("delete.retention.ms", "Start the program again");
        // This one is older than the retention too, but has kept up.
        assertThat(connected.users()).containsExactly(served(2, "Ada"));
      }
    }
  }
}
