package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.SetupException;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

/**
 * The Testcontainers profile where no Docker engine answers, whether this machine has one or not.
 */
@Tag("maintainers")
class NoEngineIT {
  @Test
  void theSolutionsTestFailsWithTheRemedyRatherThanBeingSkipped(@TempDir Path home)
      throws Exception {
    Path output = home.resolve("output");
    List<Path> classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .toList();
    ProcessBuilder command =
        new Jvm(Workspace.current(), "workshop-checks")
            .quickStart()
            .alsoOnClassPath(classPath)
            .options("-Duser.home=" + home, "-Dworkshop.image=" + imageThatTheProfileSets())
            .running(SetUpOfSolutionsIT.class.getName(), List.of())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    command.environment().clear();
    command.environment().put("DOCKER_HOST", "unix://" + home.toUri().getRawPath() + "none.sock");

    Process tests = command.start();
    try {
      assertThat(tests.waitFor(60, TimeUnit.SECONDS)).isTrue();
    } finally {
      tests.destroyForcibly();
    }

    // JUnit counts this exception as a failure. A skip would be a TestAbortedException.
    assertThat(Files.readString(output))
        .contains("Exception in thread \"main\" " + SetupException.class.getName())
        .contains("-Ptestcontainers needs a Docker engine", "Start Docker");
    assertThat(tests.exitValue()).isNotZero();
  }

  private static String imageThatTheProfileSets() throws Exception {
    Path pom = Workspace.current().root().resolve("tooling/checks/pom.xml");
    String image =
        XPathFactory.newInstance()
            .newXPath()
            .evaluate(
                "//profile[id='testcontainers']//systemPropertyVariables/workshop.image",
                DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(pom.toFile()));
    assertThat(image).startsWith("apache/kafka:");
    return image;
  }

  static final class SetUpOfSolutionsIT {
    private SetUpOfSolutionsIT() {}

    public static void main(String[] args) {
      // After DOCKER_HOST, Testcontainers tries the machine's usual sockets, by strategies that it
      // loads as services. This class loader has none of them.
      Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
      SolutionsIT.startBroker();
    }
  }
}
