package workshop.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import workshop.checks.course.Exercise;
import workshop.cluster.ClusterRegistry;
import workshop.cluster.Clusters;
import workshop.cluster.RegistryServer;
import workshop.support.AllowedTopic;
import workshop.support.ClusterConnection;
import workshop.support.Feature;
import workshop.support.Settings;
import workshop.support.TopicSpec;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/** The cluster that the attendee's programs run on, as opposed to a check's private broker. */
public record OwnCluster(Workspace workspace, Settings settings) {
  public static OwnCluster of(CommandContext context) {
    return new OwnCluster(context.workspace(), Settings.load());
  }

  /**
   * Starts one unless one runs, or the user named another. A broker stopped on purpose stays so.
   */
  public List<String> startIfNone() {
    Clusters clusters = new Clusters(workspace, settings.brokerPort());
    if (settings.chosenServers().isPresent()
        || clusters.find().filter(cluster -> !cluster.runningBrokers().isEmpty()).isPresent()) {
      return List.of();
    }
    return List.of("Started Kafka at " + clusters.up().bootstrapServers() + ".");
  }

  public static List<String> report(AllowedTopic created) {
    List<String> lines =
        new ArrayList<>(List.of("Created the topic " + created.spec().name() + "."));
    lines.addAll(created.changes());
    return lines;
  }

  /** Throws, saying why, if the exercise's program cannot run here. */
  public void requireFeatures(Exercise exercise) {
    for (Feature feature : exercise.needs()) {
      try (ClusterConnection cluster = ClusterConnection.open(settings)) {
        cluster.requireFeature(feature, exercise.name());
      }
    }
  }

  /**
   * Creates the topics that the exercise needs. Each that was missing is reported at once, as the
   * cluster may refuse the next.
   */
  public void createTopics(Exercise exercise, Consumer<AllowedTopic> created) {
    List<TopicSpec> topics = topicsOf(exercise);
    if (topics.isEmpty()) {
      return;
    }
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      topics.forEach(topic -> cluster.create(topic).ifPresent(created));
    }
  }

  /** The workshop's schema registry, if the exercise needs one and the user has named no other. */
  public Optional<RegistryServer> openRegistry(Exercise exercise) {
    if (!exercise.needsRegistry()) {
      return Optional.empty();
    }
    return new ClusterRegistry(workspace, settings)
        .open(
            topicsOf(exercise).stream().map(TopicSpec::name).toList(), Fetching.ON_STANDARD_ERROR);
  }

  /** Under their names on this cluster. */
  private List<TopicSpec> topicsOf(Exercise exercise) {
    List<TopicSpec> topics = exercise.topics();
    return topics.stream()
        .map(topic ->
            topic.named(
                topic.equals(topics.getFirst())
                    ? settings.topic(topic.name())
                    : settings.prefixed(topic.name())))
        .toList();
  }
}
