package workshop.support;

import java.util.Optional;
import org.apache.kafka.clients.admin.FeatureMetadata;
import org.apache.kafka.clients.admin.FinalizedVersionRange;
import org.apache.kafka.clients.admin.SupportedVersionRange;

/**
 * A feature that a cluster must have enabled, as {@code kafka-features describe} lists them.
 *
 * @param level the lowest that will do
 * @param purpose what it is for, such as "the consumer protocol of Kafka 4.0"
 */
public record Feature(String name, int level, String purpose) {
  /** If this cluster lacks it: why, and what to do, for the given program. */
  public Optional<SetupException> lackIn(FeatureMetadata cluster, String program) {
    FinalizedVersionRange enabled = cluster.finalizedFeatures().get(name);
    int found = enabled == null ? 0 : enabled.maxVersionLevel();
    if (found >= level) {
      return Optional.empty();
    }
    SupportedVersionRange supported = cluster.supportedFeatures().get(name);
    boolean canBeEnabled = supported != null && supported.maxVersion() >= level;
    String setting = name + "=" + level;
    return Optional.of(
        new SetupException(
            "%s cannot run on this cluster, %s. It needs %s, for %s."
                .formatted(
                    program,
                    canBeEnabled ? "which has " + name + "=" + found : "whose Kafka is too old",
                    setting,
                    purpose),
            canBeEnabled
                ? "Use another cluster, or ask its owner to run: kafka-features upgrade --feature "
                    + setting
                : "Use a newer cluster. The workshop's own is used when KAFKA_BOOTSTRAP_SERVERS and WORKSHOP_CLIENT_CONFIG are unset."));
  }
}
