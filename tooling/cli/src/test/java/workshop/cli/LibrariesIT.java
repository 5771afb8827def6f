package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Exercise;
import workshop.workspace.StateFiles;

/** An exercise gets what its own pom asks for. */
@Tag("maintainers")
class LibrariesIT {
  private static final String MAIN =
      """
      package workshop.basicproducer;
      class BasicProducer {
        @lombok.Value static class Sample { String client; int lastByte; }

        public static void main(String[] args) throws Exception {
          byte[] data = BasicProducer.class.getResourceAsStream("/data.bin").readAllBytes();
          var jar = org.apache.kafka.clients.producer.Producer.class.getProtectionDomain();
          String client = jar.getCodeSource().getLocation().getPath().replaceAll(".*/", "");
          System.out.println(new com.google.gson.Gson().toJson(new Sample(client, data[2])));
        }
      }
      """;

  @AutoClose private final Checkout checkout = Checkout.temporary();

  @Test
  void librariesProcessorsVersionsAndBinaryResourcesReachTheProgram() throws IOException {
    Exercise exercise = checkout.exercise("1");
    Files.writeString(checkout.exercise("2").folder().resolve("pom.xml"), "<broken");
    depend(
        exercise,
        dependency("com.google.code.gson", "gson", "2.13.2", "compile")
            + dependency("org.projectlombok", "lombok", "1.18.42", "provided")
            + dependency("org.apache.kafka", "kafka-clients", "4.3.1", "compile"));
    Path main = exercise.folder().resolve("src/main");
    StateFiles.write(main.resolve("java/workshop/basicproducer/BasicProducer.java"), MAIN);
    Files.createDirectories(main.resolve("resources"));
    Files.write(main.resolve("resources/data.bin"), new byte[] {'\r', '\n', -1});
    checkout.succeed("cluster", "up");
    String printed = "{\"client\":\"kafka-clients-4.3.1.jar\",\"lastByte\":-1}";

    assertThat(checkout.succeed("run", "1")).contains("Fetching the libraries of", printed);
    assertThat(checkout.succeed("run", "1")).contains(printed).doesNotContain("Fetching");
  }

  @Test
  void aChangedPomKeepsTheSolutionThatItBuildsOn() throws IOException {
    checkout.solve("4");
    depend(checkout.exercise("4"), dependency("com.google.code.gson", "gson", "2.13.2", "compile"));

    assertThat(checkout.succeed("check", "4")).contains("Fetching the libraries of");
  }

  @Test
  void aMistakeInThePomIsNamed() throws IOException {
    depend(checkout.exercise("1"), dependency("com.google.code.gson", "gson", "", "compile"));

    Checkout.Result result = checkout.run("check", "1");

    assertThat(result.output())
        .contains("01-basic-producer/pom.xml", "dependency.version", "Fix that file")
        .doesNotContain("\tat ");
    assertThat(result.status()).isEqualTo(2);
  }

  /** The description makes it a pom that no earlier run has an answer for. */
  private static void depend(Exercise exercise, String dependencies) throws IOException {
    Path pom = exercise.folder().resolve("pom.xml");
    String text = Files.readString(pom);
    if (!text.contains("<dependencies>")) {
      text = text.replace("</project>", "<dependencies></dependencies></project>");
    }
    String start = "<description>" + UUID.randomUUID() + "</description><dependencies>";
    Files.writeString(pom, text.replace("<dependencies>", start + dependencies));
  }

  private static String dependency(String group, String artifact, String version, String scope) {
    return """
    <dependency>
      <groupId>%s</groupId>
      <artifactId>%s</artifactId>
      <version>%s</version>
      <scope>%s</scope>
    </dependency>
    """
        .formatted(group, artifact, version, scope);
  }
}
