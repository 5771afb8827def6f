package workshop.cli;

import java.util.ArrayList;
import java.util.List;
import workshop.checks.course.Exercise;
import workshop.cluster.Clusters;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.TopicSpec;
import workshop.workspace.Workspace;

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

  /** Creates the topics that the exercise needs, and returns a line for each that was missing. */
  public List<String> createTopics(Exercise exercise) {
    List<String> notes = new ArrayList<>();
    List<TopicSpec> topics = exercise.topics();
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      for (TopicSpec topic : topics) {
        String name =
            topic.equals(topics.get(0))
                ? settings.topic(topic.name())
                : settings.prefixed(topic.name());
        if (cluster.createIfMissing(topic.named(name))) {
          notes.add("Created the topic " + name + ".");
        }
      }
    }
    return notes;
  }
}
