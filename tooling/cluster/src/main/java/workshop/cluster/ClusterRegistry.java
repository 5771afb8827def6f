package workshop.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.TopicListing;
import workshop.support.ClusterConnection;
import workshop.support.RegistryConnection;
import workshop.support.Settings;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/**
 * The schema registry of the attendee's cluster: the one that they name, or else the workshop's.
 * That one keeps each cluster's schemas in a folder, until the topics that used them are gone.
 */
public record ClusterRegistry(Workspace workspace, Settings settings) {
  /**
   * Returns when the registry answers. The result, if it is the workshop's, keeps it running.
   *
   * @param topics those whose records will need its schemas
   */
  public Optional<RegistryServer> open(List<String> topics, Fetching fetching) {
    if (isChosen()) {
      RegistryConnection.of(settings).require();
      return Optional.empty();
    }
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      return Optional.of(join(cluster, topics, fetching));
    }
  }

  private RegistryServer join(ClusterConnection cluster, List<String> topics, Fetching fetching) {
    int port = settings.registryPort();
    Path jar = RegistryServer.fetch(workspace, fetching);
    Path folder = folder(cluster);
    return RegistryServer.join(
        workspace, jar, folder, port, false, () -> note(topics, topicIds(cluster), folder));
  }

  /**
   * The text of the schema with this id. If no run is going, the registry is started for this call,
   * which takes seconds, so keep the answer. Not for a JVM that has the registry {@link #open}.
   */
  public Optional<String> schema(int id) {
    if (isChosen()) {
      return schema(id, RegistryConnection.of(settings));
    }
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      if (!Files.exists(folder(cluster).resolve("data"))) {
        return Optional.empty();
      }
      synchronized (ClusterRegistry.class) {
        try (RegistryServer server = join(cluster, List.of(), Fetching.ON_STANDARD_ERROR)) {
          return schema(id, server.connection());
        }
      }
    }
  }

  private static Optional<String> schema(int id, RegistryConnection registry) {
    try {
      String answer = registry.get("/schemas/ids/" + id).body();
      return Optional.ofNullable(new ObjectMapper().readTree(answer).path("schema").textValue());
    } catch (JsonProcessingException e) {
      registry.require();
      return Optional.empty();
    }
  }

  /** For a cluster whose data is being deleted. */
  static void delete(Workspace workspace, String clusterId) {
    RegistryServer.delete(folder(workspace, clusterId));
  }

  private boolean isChosen() {
    return settings.get(RegistryConnection.URL_VARIABLE).isPresent();
  }

  private Path folder(ClusterConnection cluster) {
    return folder(workspace, cluster.await(cluster.admin().describeCluster().clusterId()));
  }

  private static Path folder(Workspace workspace, String clusterId) {
    return workspace.state().resolve("schemas").resolve("of-" + clusterId.replaceAll("\\W", "-"));
  }

  /**
   * Adds the topics to those that use the schemas. If all earlier ones are gone, the schemas go.
   */
  private void note(List<String> topics, Map<String, String> now, Path folder) {
    Path file = folder.resolve("topics.txt");
    Map<String, String> noted = new HashMap<>();
    StateFiles.read(file)
        .lines()
        .map(line -> line.split(" "))
        .filter(nameAndId -> nameAndId.length == 2)
        .forEach(nameAndId -> noted.put(nameAndId[0], nameAndId[1]));
    // Another cluster may only be hiding a topic from this login.
    boolean anyIsGone =
        noted
            .entrySet()
            .removeIf(topic ->
                now.containsKey(topic.getKey())
                    ? !topic.getValue().equals(now.get(topic.getKey()))
                    : settings.isOwnCluster());
    if (anyIsGone && noted.isEmpty() && !new NodeProcess(folder).isRunning()) {
      StateFiles.delete(folder.resolve("data"));
    }
    topics.stream().filter(now::containsKey).forEach(name -> noted.put(name, now.get(name)));
    StateFiles.write(
        file,
        noted.entrySet().stream()
            .map(topic -> topic.getKey() + " " + topic.getValue())
            .collect(Collectors.joining("\n")));
  }

  private static Map<String, String> topicIds(ClusterConnection cluster) {
    return cluster.await(cluster.admin().listTopics().listings()).stream()
        .collect(Collectors.toMap(TopicListing::name, topic -> topic.topicId().toString()));
  }
}
