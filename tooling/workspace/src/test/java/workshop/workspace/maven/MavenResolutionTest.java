package workshop.workspace.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import workshop.workspace.maven.MavenResolution.Artifact;

class MavenResolutionTest {
  @Test
  void readsClassifiersAndSpacesAndLeavesOutTheLibrariesOfTests() {
    String listing =
        """

        The following files have been resolved:
           a.b:plain:jar:1:compile:/my repository/plain-1.jar\u001b[36m -- module plain\u001b[m
           a.b:native:jar:linux:2:runtime:/r/native-2-linux.jar (optional) -- module n (auto)
           a.b:processor:jar:3:provided:/r/processor-3.jar
           a.b:tests:jar:4:test:/r/tests-4.jar
        """;

    assertThat(MavenResolution.parse(listing.replace("\n", "\r\n")))
        .containsExactly(
            new Artifact("a.b", "plain", Path.of("/my repository/plain-1.jar")),
            new Artifact("a.b", "native", Path.of("/r/native-2-linux.jar")),
            new Artifact("a.b", "processor", Path.of("/r/processor-3.jar")));
  }
}
