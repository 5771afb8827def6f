package workshop.sharegroups.given;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import workshop.support.ClusterConnection;
import workshop.support.Settings;

/** What an operator would set once, with kafka-configs. */
public final class ShareGroup {
  private ShareGroup() {}

  /** A new share group skips what is in the topic, and no consumer setting can change that. */
  public static void startAtEarliest(Settings settings, String group) {
    var resource = new ConfigResource(ConfigResource.Type.GROUP, group);
    var earliest =
        new AlterConfigOp(
            new ConfigEntry("share.auto.offset.reset", "earliest"), AlterConfigOp.OpType.SET);
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      cluster.await(
          cluster.admin().incrementalAlterConfigs(Map.of(resource, List.of(earliest))).all());
    }
  }
}
