package workshop.checks.exercises;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;

/** A member learns of each step of a rebalance with a heartbeat, so a check asks for many. */
final class Heartbeats {
  private Heartbeats() {}

  /** The protocol is "consumer" or "share". A classic member sets its own pace. */
  static void quicken(Run run, ScratchGroup group, String protocol) {
    var resource = new ConfigResource(ConfigResource.Type.GROUP, group.name());
    var often =
        new AlterConfigOp(
            new ConfigEntry(protocol + ".heartbeat.interval.ms", "50"), AlterConfigOp.OpType.SET);
    run.broker()
        .await(
            run.broker().admin().incrementalAlterConfigs(Map.of(resource, List.of(often))).all());
  }
}
