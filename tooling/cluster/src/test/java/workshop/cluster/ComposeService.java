package workshop.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import workshop.workspace.Workspace;

/** A service of a Compose file, as Compose itself resolves it. That needs no engine. */
record ComposeService(
    String image,
    Map<String, String> environment,
    List<PublishedPort> ports,
    List<Volume> volumes,
    HealthCheck healthcheck,
    Logging logging,
    @JsonProperty("depends_on") Map<String, Dependency> dependsOn) {

  record PublishedPort(@JsonProperty("host_ip") String host, int published, int target) {
    String address() {
      return host + ":" + published;
    }
  }

  record Volume(String type, String source, String target) {}

  record HealthCheck(List<String> test) {}

  record Logging(String driver, Map<String, String> options) {}

  record Dependency(String condition) {}

  private record Project(Map<String, ComposeService> services) {}

  ComposeService {
    ports = Objects.requireNonNullElse(ports, List.of());
    dependsOn = Objects.requireNonNullElse(dependsOn, Map.of());
  }

  /** The services of the file for this many brokers, by name. */
  static Map<String, ComposeService> inFileFor(int brokers)
      throws IOException, InterruptedException {
    String file = brokers == 1 ? "docker-compose.yml" : "docker-compose-multi-node.yml";
    Process compose =
        new ProcessBuilder("docker-compose", "-f", file, "config", "--format", "json")
            .directory(Workspace.current().root().toFile())
            .redirectError(Redirect.INHERIT)
            .start();
    String json = new String(compose.getInputStream().readAllBytes(), UTF_8);
    assertThat(compose.waitFor()).as("docker-compose config on " + file).isZero();
    return new ObjectMapper()
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        // Compose prints a file that it could read again, so each $ is doubled.
        .readValue(json.replace("$$", "$"), Project.class)
        .services();
  }
}
