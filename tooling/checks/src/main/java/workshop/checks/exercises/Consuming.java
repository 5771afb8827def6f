package workshop.checks.exercises;

import static workshop.checks.harness.Failure.seen;

import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import workshop.checks.harness.Program;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;

/** What is asked of every program that consumes in a group. */
final class Consuming {
  private Consuming() {}

  static void awaitPolled(Program program, RecordMetadata record) {
    program.await("poll the topic's records", () -> program.clients().polledUpTo(record));
  }

  /** Whether the group's committed offset is beyond this record. */
  static boolean isPast(ScratchGroup group, ScratchTopic topic, RecordMetadata record) {
    TopicPartition partition = new TopicPartition(record.topic(), record.partition());
    return group.committed(topic).getOrDefault(partition, 0L) > record.offset();
  }

  /** For a program that is running, and has handled this record. */
  static void requireCommittedMeanwhile(
      Program program, ScratchGroup group, ScratchTopic topic, RecordMetadata handled) {
    if (!program.beforeItRests(() -> isPast(group, topic, handled))) {
      throw seen("The program handled a batch and went on polling, without committing it.")
          .expected("A commit after each batch, and not only at the end.")
          .why("A program that is killed never reaches its last commit, and repeats its whole run.")
          .lookAt("Step 2: the commit inside the loop.");
    }
  }

  /** For a program that has ended. */
  static void requireLeft(Program program, ScratchGroup group, String look) {
    if (!program.clients().allClosed() || !group.members().isEmpty()) {
      throw seen("The program has ended, and its consumer never left the group.")
          .expected("It closes its consumer, which leaves the group.")
          .why(
              "The group waits 45 s for a member that says nothing, and that member's partitions"
                  + " go unread meanwhile: on every restart and every deployment.")
          .lookAt(look);
    }
  }

  /** For a program that has handled the whole topic, and ended. */
  static void requireAllCommitted(ScratchGroup group, ScratchTopic topic, String look) {
    Map<TopicPartition, Long> committed = group.committed(topic);
    Map<TopicPartition, Long> ends = topic.endOffsets();
    if (committed.equals(ends)) {
      return;
    }
    if (committed.values().stream().allMatch(offset -> offset == 0)) {
      throw seen("After the program ended, its group had no committed offsets.")
          .expected("The position after the last handled record is committed.")
          .why("With no bookmark, each restart handles the whole topic again.")
          .lookAt(look);
    }
    for (TopicPartition partition : topic.partitions()) {
      long at = committed.getOrDefault(partition, 0L);
      long end = ends.getOrDefault(partition, 0L);
      if (at != end) {
        throw seen(
                "Partition %d was handled up to offset %d, and the committed offset is %d.",
                partition.partition(), end - 1, at)
            .expected("%d: a commit names the next record to read, not the last one handled.", end)
            .why("Whatever lies between is handled twice, or never, after each restart.")
            .lookAt(look);
      }
    }
  }
}
