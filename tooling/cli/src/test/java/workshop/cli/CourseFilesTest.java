package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Course;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

class CourseFilesTest {
  @Test
  void aCompanysExercisesAndPagesAreTakenAndWhatLiesBesideThemIsNamed(@TempDir Path root) {
    List<String> course =
        List.of(
            "proposed-solutions/20-ours/pom.xml",
            "proposed-solutions/20-ours/topics.txt",
            "proposed-solutions/20-ours/src/main/java/ours/target/Main.java",
            "proposed-solutions/20-ours/src/main/resources/model.bin",
            "proposed-solutions/20-ours/src/main/resources/trust.p12",
            "proposed-solutions/20-ours/src/check/resources/sample.avro",
            "exercises/20-ours/README.md",
            "exercises/20-ours/flow.png",
            "docs/labs/ours.md",
            "docs/pictures/our cluster.png",
            "docs/labs/orders.csv",
            "docs/slides.pdf");
    List<String> others =
        List.of(
            "NOTES.md",
            "docs/instructors/classroom.env",
            "docs/instructors/attendees.csv",
            "docs/instructors/passwords",
            "docs/labs/ours.md~",
            "tooling/cluster/classroom.env",
            "tooling/cli/src/main/java/token.txt",
            "proposed-solutions/20-ours/credentials.json",
            "proposed-solutions/draft/topics.txt",
            "exercises/20-ours/src/main/java/Scratch.java");
    List<String> unsurprising =
        List.of(
            "docs/.env",
            "exercises/20-ours/pom.xml",
            "proposed-solutions/20-ours/target/classes/Main.class");
    Stream.of(course, others, unsurprising)
        .flatMap(List::stream)
        .forEach(name -> StateFiles.write(root.resolve(name), ""));
    StateFiles.write(root.resolve("exercises/20-ours/README.md"), "![](flow.png) [a](pom.xml)");
    StateFiles.write(
        root.resolve("docs/labs/ours.md"),
        """
        <img src="../pictures/our%20cluster.png"> [orders](orders.csv "All of them")
        [settings](../instructors/classroom.env) [web](https://example.org/NOTES.md) [odd](a|b)

        [slides]: ../slides.pdf#page=2
        """);

    CourseFiles files = CourseFiles.of(root, Course.in(root));

    assertThat(files.included()).containsExactlyInAnyOrderElementsOf(course);
    assertThat(files.leftOut()).containsExactlyInAnyOrderElementsOf(others);
    assertThat(String.join("\n", files.notes()))
        .containsSubsequence("Left out", "classroom.env", "no secret", "trust.p12");
  }

  /** Fails when the workshop gets a new kind of file that the list does not name. */
  @Test
  @Tag("maintainers")
  void nothingInTheRepositoryIsLeftOut() throws Exception {
    Path root = Workspace.current().root();
    assumeTrue(
        Files.exists(root.resolve(".git/HEAD")) || Files.isRegularFile(root.resolve(".git")));
    Process git = new ProcessBuilder("git", "ls-files").directory(root.toFile()).start();
    List<String> tracked = git.inputReader(UTF_8).lines().toList();

    assertThat(CourseFiles.of(root, Course.in(root)).leftOut())
        .doesNotContainAnyElementsOf(tracked);
  }
}
