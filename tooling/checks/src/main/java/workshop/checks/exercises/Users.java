package workshop.checks.exercises;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.apache.kafka.clients.producer.ProducerRecord;
import workshop.checks.drills.Item;
import workshop.checks.drills.Workload;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;
import workshop.support.User;

/** Users for a check to send. They are written out here, and not by any solution's serializer. */
final class Users {
  private Users() {}

  static User random(Run run) {
    return named(run, run.word(), run.word());
  }

  /** Born in mid-year and away from UTC, so that a shifted offset shows and the year does not. */
  static User named(Run run, String firstName, String lastName) {
    ZoneOffset offset = ZoneOffset.ofHoursMinutes(run.random().nextInt(1, 12), 30);
    OffsetDateTime born =
        OffsetDateTime.of(run.random().nextInt(1940, 2010), 6, 19, 15, 0, 0, 0, offset);
    return new User(run.random().nextLong(1L << 32, 1L << 40), firstName, lastName, born);
  }

  /** Its token is both its id and its first name. */
  static User of(Item item) {
    return new User(
        Long.parseLong(item.token()),
        item.token(),
        "Byron",
        OffsetDateTime.parse("1998-06-19T15:00:00+02:00"));
  }

  static Workload workload(TopicSpec topic) {
    return Workload.consuming(
        topic, "user", item -> Bytes.ofLong(of(item).id()), item -> Bytes.of(json(of(item))));
  }

  static ProducerRecord<byte[], byte[]> record(ScratchTopic topic, int partition, User user) {
    return topic.record(partition, Bytes.ofLong(user.id()), Bytes.of(json(user)));
  }

  static String json(User user) {
    return "{\"id\":%d,\"firstName\":\"%s\",\"lastName\":\"%s\",\"dateOfBirth\":\"%s\"}"
        .formatted(
            user.id(),
            user.firstName(),
            user.lastName(),
            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(user.dateOfBirth()));
  }
}
