package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.producer.ProducerRecord;
import workshop.support.User;

class ScenarioTest {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(new JavaTimeModule())
          .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);

  @Property(seed = "1", tries = 20)
  void theSeedDecidesTheRecords(@ForAll long seed) {
    for (Scenario scenario : Scenario.ALL) {
      assertThat(text(scenario, seed)).isEqualTo(text(scenario, seed));
      assertThat(List.of(text(scenario, seed + 1), text(scenario, seed + 2)))
          .anyMatch(other -> !other.equals(text(scenario, seed)));
    }
  }

  @Property(seed = "2", tries = 10)
  void aUserIsWhatJacksonWouldWrite(@ForAll long seed) throws IOException {
    var records = records(Scenario.named("deserialization"), seed, 500);
    assertThat(records).anyMatch(record -> record.value() == null);
    for (var record : records) {
      if (record.value() != null) {
        User user = JSON.readValue(record.value(), User.class);
        assertThat(user.id()).isEqualTo(ByteBuffer.wrap(record.key()).getLong());
        assertThat(new String(record.value(), UTF_8)).isEqualTo(JSON.writeValueAsString(user));
      }
    }
  }

  @Property(seed = "3", tries = 5)
  void onlyUsersThatExistAreChanged(@ForAll long seed) {
    Map<Long, byte[]> users = new HashMap<>();
    long highest = 0;
    int updates = 0;
    for (var record : records(Scenario.named("users-api-data"), seed, 8000)) {
      long id = ByteBuffer.wrap(record.key()).getLong();
      if (id > highest) {
        assertThat(id).isEqualTo(++highest);
        assertThat(record.value()).isNotNull();
      } else {
        assertThat(highest).isGreaterThanOrEqualTo(100);
        assertThat(users.get(id)).isNotNull().isNotEqualTo(record.value());
        updates += record.value() == null ? 0 : 1;
      }
      users.put(id, record.value());
    }
    assertThat(updates).isPositive();
    assertThat(users.values()).containsNull();
  }

  private static List<String> text(Scenario scenario, long seed) {
    return records(scenario, seed, 200).stream()
        .map(record -> Arrays.toString(record.key()) + Arrays.toString(record.value()))
        .toList();
  }

  static List<ProducerRecord<byte[], byte[]>> records(Scenario scenario, long seed, int count) {
    Records records = scenario.records().apply(Seed.of(OptionalLong.of(seed)));
    return Stream.generate(() -> records.next("topic")).limit(count).toList();
  }
}
