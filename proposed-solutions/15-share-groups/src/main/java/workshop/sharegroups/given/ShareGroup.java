package workshop.sharegroups.given;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.TopicSpec;

/** What an operator would set once, with kafka-configs. No consumer setting can do any of it. */
public final class ShareGroup {
  private ShareGroup() {}

  public static void prepare(Settings settings, String group, String topic) {
    // Brokers accept only such a name and such a topic for dead letters.
    var deadLetters =
        new TopicSpec("dlq." + topic, 1, Map.of("errors.deadletterqueue.group.enable", "true"));
    List<AlterConfigOp> config =
        List.of(
            // A new share group would skip what is in the topic.
            set("share.auto.offset.reset", "earliest"),
            // A job that is rejected, or has used up its deliveries, would otherwise just be
            // dropped.
            set("errors.deadletterqueue.topic.name", deadLetters.name()),
            set("errors.deadletterqueue.copy.record.enable", "true"));
    var resource = new ConfigResource(ConfigResource.Type.GROUP, group);
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      cluster.createIfMissing(deadLetters);
      cluster.await(cluster.admin().incrementalAlterConfigs(Map.of(resource, config)).all());
    }
  }

  private static AlterConfigOp set(String name, String value) {
    return new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
  }
}
