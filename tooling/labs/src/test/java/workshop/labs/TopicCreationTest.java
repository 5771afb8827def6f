package workshop.labs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import workshop.support.AllowedTopic;
import workshop.support.TopicSpec;

class TopicCreationTest {
  @Test
  void takesTheAllowedSettingsAndKeepsTheRest() {
    String command =
        """
        ./kafka-exec.sh "kafka-topics --create --topic t --partitions 4 --replication-factor=1 \\
            --config cleanup.policy=compact,delete --config segment.ms=3000"\
        """;
    TopicCreation creation = TopicCreation.in(command).orElseThrow();
    assertThat(creation.topic())
        .isEqualTo(
            new TopicSpec(
                "t", 4, Map.of("cleanup.policy", "compact,delete", "segment.ms", "3000")));
    assertThat(creation.replicas()).isEqualTo(1);
    assertThat(creation.changedTo(new AllowedTopic(creation.topic(), 1, List.of())))
        .isEqualTo(command);

    TopicSpec allowed = new TopicSpec("t", 4, Map.of("cleanup.policy", "compact,delete"));
    assertThat(creation.changedTo(new AllowedTopic(allowed, 3, List.of("changed"))))
        .isEqualTo(
            "./kafka-exec.sh \"kafka-topics --create --topic t --replication-factor 3"
                + " --config cleanup.policy=compact,delete --partitions 4\"");
  }

  @Test
  void leavesOtherCommandsAlone() {
    assertThat(TopicCreation.in("./kafka-exec.sh kafka-topics --describe --topic t")).isEmpty();
    assertThat(
            TopicCreation.in(
                "./kafka-exec.sh kafka-topics --create --topic t --replica-assignment 1:2"))
        .isEmpty();
  }
}
