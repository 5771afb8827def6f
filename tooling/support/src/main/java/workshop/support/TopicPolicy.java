package workshop.support;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;

/**
 * Finds the nearest form of a topic that a cluster allows. Each managed service words its refusals
 * in its own way, so this reads none of them: it has the cluster validate one form after another.
 */
public final class TopicPolicy {
  /** As a number of partitions or replicas: the cluster's default. */
  public static final int DEFAULT = -1;

  /**
   * @param fallbacks what is tried before the cluster's default
   */
  private record Tuning(List<String> fallbacks, String consequence) {}

  private static final String LATER =
      "Old records are compacted or deleted later than the course shows.";

  /**
   * The settings that only make something happen sooner. Any other may decide which records are
   * kept, and is never changed.
   */
  private static final Map<String, Tuning> TUNINGS =
      Map.of(
          "segment.ms", new Tuning(List.of("600000", "3600000", "14400000"), LATER),
          "segment.bytes",
              new Tuning(List.of(), "Segments are closed later than the course shows."),
          "min.cleanable.dirty.ratio",
              new Tuning(List.of(), "Compaction starts later than the course shows."));

  private final ClusterConnection cluster;

  public TopicPolicy(ClusterConnection cluster) {
    this.cluster = cluster;
  }

  /** Creates nothing. Throws a {@link SetupException} if the cluster allows no form of it. */
  public AllowedTopic nearestTo(TopicSpec wanted, int wantedReplicas) {
    Set<String> reasons = new LinkedHashSet<>();
    for (int replicas : Stream.of(wantedReplicas, 3, 2, DEFAULT).distinct().toList()) {
      Optional<Throwable> refusal = Optional.empty();
      for (Map<String, String> config : configsFor(wanted)) {
        TopicSpec form = new TopicSpec(wanted.name(), wanted.partitions(), config);
        refusal = refusalOf(form, replicas);
        if (refusal.isEmpty()) {
          return new AllowedTopic(form, replicas, changes(wanted, wantedReplicas, form, replicas));
        }
      }
      // That a guess of ours exceeds the number of brokers would explain nothing.
      if (reasons.isEmpty()
          || !(refusal.orElseThrow() instanceof InvalidReplicationFactorException)) {
        reasons.add(String.valueOf(refusal.orElseThrow().getMessage()));
      }
    }
    throw refused(wanted, reasons);
  }

  /** Every combination, from the wanted settings to those with no tuning at all. */
  private static List<Map<String, String>> configsFor(TopicSpec wanted) {
    List<Map<String, String>> configs = List.of(wanted.config());
    for (String name : wanted.config().keySet()) {
      configs = configs.stream().flatMap(config -> variations(config, name)).toList();
    }
    return configs;
  }

  private static Stream<Map<String, String>> variations(Map<String, String> config, String name) {
    List<Map<String, String>> variations = new ArrayList<>(List.of(config));
    Tuning tuning = TUNINGS.get(name);
    if (tuning != null) {
      Map<String, String> changed = new LinkedHashMap<>(config);
      for (String fallback : tuning.fallbacks()) {
        changed.put(name, fallback);
        variations.add(new LinkedHashMap<>(changed));
      }
      changed.remove(name);
      variations.add(changed);
    }
    return variations.stream();
  }

  private Optional<Throwable> refusalOf(TopicSpec topic, int replicas) {
    var validation =
        cluster
            .admin()
            .createTopics(
                List.of(topic.request(replicas)), new CreateTopicsOptions().validateOnly(true));
    return cluster.await(
        validation
            .all()
            .toCompletionStage()
            .handle((done, failure) ->
                failure == null ? Optional.<Throwable>empty() : asRefusal(failure))
            .toCompletableFuture());
  }

  private static Optional<Throwable> asRefusal(Throwable failure) {
    Throwable cause = Troubleshooter.rootCause(failure);
    if (cause instanceof TopicExistsException) {
      return Optional.empty();
    }
    // By exact class: a failed login and a missing permission are invalid configurations too.
    if (Set.of(
            PolicyViolationException.class,
            InvalidConfigurationException.class,
            InvalidReplicationFactorException.class,
            InvalidRequestException.class)
        .contains(cause.getClass())) {
      return Optional.of(cause);
    }
    throw new KafkaException(failure);
  }

  private static List<String> changes(
      TopicSpec wanted, int wantedReplicas, TopicSpec form, int replicas) {
    List<String> changes = new ArrayList<>();
    String refuses = "The cluster refuses %s for " + wanted.name() + ", so it gets %s. %s";
    if (replicas != wantedReplicas) {
      changes.add(
          refuses.formatted(
              replication(wantedReplicas),
              replication(replicas),
              "That changes only how many brokers keep a copy of each record."));
    }
    wanted
        .config()
        .forEach((name, value) -> {
          String allowed = form.config().get(name);
          if (!value.equals(allowed)) {
            changes.add(
                refuses.formatted(
                    name + "=" + value,
                    allowed == null ? "the cluster's default" : name + "=" + allowed,
                    Objects.requireNonNull(TUNINGS.get(name)).consequence()));
          }
        });
    return changes;
  }

  private static String replication(int replicas) {
    return replicas == DEFAULT
        ? "the default replication factor"
        : "replication factor " + replicas;
  }

  private static SetupException refused(TopicSpec topic, Set<String> reasons) {
    String needed =
        new TreeMap<>(topic.config())
            .entrySet().stream()
                .filter(setting -> !TUNINGS.containsKey(setting.getKey()))
                .map(Object::toString)
                .collect(Collectors.joining(" "));
    return new SetupException(
        TerminalText.printable(
            "The cluster refuses the topic " + topic.name() + ": " + String.join(" / ", reasons)),
        (needed.isEmpty() ? "" : "It would not work as it should without " + needed + ". ")
            + "Ask the cluster's owner to create it, or use another cluster.");
  }
}
