package workshop.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Course;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;
import workshop.cli.Checkout;
import workshop.cli.Repository;
import workshop.workspace.SourceTree;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * The changelog's upgrade step, from the released version, and then an update that is cut short.
 */
@Tag("maintainers")
class UpgradeIT {
  private static final String RELEASED = "e8c0656";

  @TempDir Path laptop;

  @Test
  void begunAndFinishedExercisesSurviveTheUpgradeAndAKill() throws IOException {
    Repository project = new Repository(Workspace.current().root());
    Repository upstream = new Repository(laptop.toRealPath().resolve("upstream"));
    Repository attendee = new Repository(laptop.toRealPath().resolve("attendee"));
    project.git("clone", "-q", "--no-checkout", ".", upstream.root().toString());
    upstream.git("checkout", "-q", "-B", "course", RELEASED);
    upstream.git("clone", "-q", ".", attendee.root().toString());

    // As the released version stored it: 01 is finished, and 02 and 09 are begun.
    Course course = Course.in(attendee.root());
    for (String number : List.of("1", "2", "9")) {
      Stub.completed(course.find(number)).writeTo(course.find(number).folder());
    }
    Sources finished = course.find("1").attempt();
    Sources begun = course.find("9").attempt();
    StateFiles.write(
        attendee.root().resolve(".workshop/progress/01-basic-producer.passed"),
        finished.digest() + "\n");

    Path download = attendee.root().resolveSibling("download");
    SourceTree.copy(attendee.root(), download);

    upstream.git("rm", "-rq", ".");
    try (Checkout today = new Checkout(upstream.root())) {
      upstream.commitAll("Today's course");
      String step =
          project
              .read("CHANGELOG.md")
              .replaceFirst("(?s).*?### Upgrading.*?```sh\n(.*?)```.*", "$1");
      assertThat(shell(today, attendee, step).ofSuccess())
          .contains("The course is updated", "09-at-least-once:");
      assertThat(attendee.git("rev-parse", "HEAD")).isEqualTo(upstream.git("rev-parse", "HEAD"));
      assertThat(attendee.git("status", "--short").lines())
          .allMatch(line -> line.matches(".. exercises/0[129].*"));
      assertThat(attendee.git("diff")).doesNotContain("<<<<<<<");
      assertThat(course.find("1").attempt().files()).isEqualTo(finished.files());
      assertThat(course.find("9").attempt().files()).isEqualTo(begun.files());
      assertThat(shell(today, attendee, "./workshop list").ofSuccess())
          .containsPattern("01-basic-producer +done")
          .containsPattern("02-basic-consumer +started")
          .containsPattern("03-deserialization +to do");

      // The same work in a folder with no git, where only the solutions tell what a stub was.
      upstream.git("archive", "--prefix=course/", "--output=../new.zip", "HEAD");
      assertThat(
              shell(today, attendee, "./workshop update ../new.zip --folder ../download")
                  .ofSuccess()
                  .lines())
          .filteredOn(line -> line.startsWith("  - "))
          .map(line -> line.substring(4, 6))
          .contains("02", "09")
          .isSubsetOf("01", "02", "09");
      assertThat(Stub.filesToEdit(Course.in(download).find("9")).getFirst())
          .content()
          .contains("ledger.credit(payment.id()", "consumer.commitAsync();")
          .doesNotContain("Todo.step");
      assertThat(Course.in(download).find("11").attempt().files())
          .isEqualTo(course.find("11").attempt().files());

      // The instructor pushes what does not compile, and then takes it back.
      Path broken = upstream.root().resolve("tooling/support/src/main/java/Broken.java");
      Files.writeString(broken, "class {");
      upstream.commitAll("A mistake");
      shell(today, attendee, "./workshop update").ofSuccess();
      Files.delete(broken);
      upstream.commitAll("Its repair");
      assertThat(shell(today, attendee, "./workshop update").ofSuccess())
          .contains("The build failed", "1 file changed");

      // A folder in the way stops it half-way, as a kill would, but always at the same point.
      upstream.replace(
          "exercises/03-deserialization/README.md", "## Steps", "Reworded.\n\n## Steps");
      StateFiles.write(upstream.root().resolve("docs/new.md"), "# New\n");
      StateFiles.write(upstream.root().resolve("docs/zoo.md"), "# Zoo\n");
      upstream.commitAll("In mid-class");
      Files.createDirectories(attendee.root().resolve("docs/new.md/in the way"));
      Checkout.assertRefusal(
          shell(today, attendee, "./workshop update"), "docs/new.md", "nothing is lost");
      StateFiles.delete(attendee.root().resolve("docs/new.md"));
      StateFiles.write(attendee.root().resolve("docs/zoo.md"), "Written since.");
      assertThat(shell(today, attendee, "./workshop list").ofSuccess())
          .contains("Finishing an update", "stays as you wrote it");
      assertThat(attendee.read("docs/zoo.md")).isEqualTo("Written since.");
      assertThat(attendee.read("exercises/03-deserialization/README.md")).contains("Reworded.");
    }
  }

  private static Checkout.Result shell(Checkout ports, Repository in, String script) {
    ProcessBuilder command =
        Repository.isolate(ports.here(new ProcessBuilder("sh", "-ec", script)));
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return Checkout.run(command.directory(in.root().toFile()), "");
  }
}
