package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.course.SavedWork;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Verdict;
import workshop.support.Processes;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** An instructor changes the course in mid-class. The launcher's tests have the rebuild. */
@Tag("maintainers")
class UpdateIT {
  private static final String NEW_WORDS = "Reworded in class.";

  @AutoClose private final Checkout instructor = Checkout.temporary();
  private final Repository upstream = new Repository(instructor.root());
  private Repository attendee;
  private Workspace workspace;
  @TempDir Path laptop;

  /** The attendee has finished 01, begun 02 and 03, and not touched 04. */
  @BeforeEach
  void beginTheCourse() throws IOException {
    upstream.git("init", "-q", "-b", "main");
    upstream.commitAll("The course");
    attendee = new Repository(laptop.toRealPath().resolve("my course"));
    upstream.git("clone", "-q", ".", attendee.root().toString());
    workspace =
        new Workspace(
            attendee.root(), attendee.root().resolve(".workshop"), instructor.workspace.build());
    for (String number : List.of("1", "2", "3")) {
      Stub.completed(exercise(number)).writeTo(exercise(number).folder());
    }
    Verdict pass = new Verdict(List.of(new Behaviour("all", Status.PASSED, null)));
    Progress.of(workspace).record(exercise("1"), exercise("1").attempt(), pass);

    for (String number : List.of("1", "2", "3", "4")) {
      String readme = "exercises/" + exercise(number) + "/README.md";
      StateFiles.write(
          upstream.root().resolve(readme),
          upstream.read(readme).replaceFirst("(?m)^1\\. \\*\\*.*?\\*\\* ", "$0" + NEW_WORDS + " "));
      Stub.of(instructor.exercise(number)).writeTo(instructor.exercise(number).folder());
    }
    StateFiles.write(upstream.root().resolve("docs/new page.md"), "# New\n");
    Files.delete(upstream.root().resolve("docs/reference/glossary.md"));
    upstream.commitAll("Reword a step");
  }

  @Test
  void aRewordedStepArrivesAndAllWorkIsKept() throws IOException {
    Sources begun = exercise("2").attempt();
    String output = update().ofSuccess();

    assertThat(output)
        .contains("saved first", "02-basic-consumer: Its text")
        .doesNotContain("01-basic", "04-back");
    assertUpdated();
    assertThat(exercise("2").attempt()).isEqualTo(begun);
    assertThat(Sources.read(backup().resolve("exercises/02-basic-consumer"), "main").files())
        .isEqualTo(begun.files());
    assertThat(attendee.git("rev-parse", "HEAD")).isEqualTo(upstream.git("rev-parse", "HEAD"));
    assertThat(attendee.git("status", "--short").lines())
        .isNotEmpty()
        .allMatch(it -> it.matches(" M exercises/0[123].*java"));
    assertThat(update().ofSuccess()).contains("up to date");
  }

  @Test
  void ownCommitsStayAndEveryClashIsNamed() throws IOException {
    attendee.git("checkout", "-q", "-b", "mine");
    attendee.replace(source("3"), "class ", "final class ");
    attendee.replace("README.md", "# Kafka Workshop", "# My notes");
    attendee.commitAll("My work");
    String own = attendee.git("rev-parse", "HEAD");
    attendee.replace(source("2"), "package ", "// Not committed.\npackage ");
    for (String number : List.of("1", "2", "3")) {
      upstream.replace(source(number), "class ", "strictfp class ");
    }
    upstream.replace("README.md", "# Kafka Workshop", "# Our workshop");
    upstream.commitAll("Change the given code");
    Sources clashing = exercise("3").attempt();

    assertThat(update().ofSuccess().replaceAll("\\s+", " "))
        .contains(
            "01-basic-producer: It is still done",
            "again. Its new code is merged with yours",
            "03-deserialization: You and the course have both changed UserDeserializer.java",
            "README.md: You and the course changed");
    assertUpdated();
    assertThat(attendee.read(source("2")))
        .contains("strictfp class", "// Not committed.")
        .doesNotContain("Todo.step");
    assertThat(exercise("3").attempt()).isEqualTo(clashing);
    assertThat(backup().resolve("README.md")).content().startsWith("# My notes");
    assertThat(attendee.git("log", "-1", "--format=%P"))
        .isEqualTo(own + " " + upstream.git("rev-parse", "HEAD"));
    assertThat(attendee.git("status", "--short")).isEqualTo(" M " + source("2"));
    assertThat(attendee.git("diff", "--numstat")).startsWith("1\t0");
  }

  @Test
  void aRewrittenHistoryIsFollowed() {
    update().ofSuccess();
    upstream.git("reset", "-q", "--soft", "HEAD~1");
    upstream.replace("docs/new page.md", "New", "Newer");
    upstream.commitAll("Reword a step, again");
    assertThat(update().ofSuccess()).contains("1 file changed", "No exercise needs");
    assertThat(attendee.read("docs/new page.md")).contains("Newer");
    upstream.git("reset", "-q", "--hard", "HEAD~1");
    update().ofSuccess();
    assertThat(attendee.root().resolve("docs/new page.md")).doesNotExist();
    assertThat(attendee.git("rev-parse", "HEAD")).isEqualTo(upstream.git("rev-parse", "HEAD"));
  }

  @Test
  void workFollowsAnExerciseThatIsRenamed() {
    StateFiles.write(attendee.root().resolve("course.txt"), "basic-producer");
    Map<String, String> begun = exercise("2").attempt().files();
    for (String tree : List.of("exercises/", "proposed-solutions/")) {
      upstream.git("mv", tree + "01-basic-producer", tree + "01-first-producer");
      upstream.git("mv", tree + "02-basic-consumer", tree + "30-basic-consumer");
    }
    upstream.commitAll("Rename two exercises");
    assertThat(update().ofSuccess())
        .contains("01-first-producer: It was called", "course.txt, line 1");
    assertThat(Progress.of(workspace).isDone(exercise("first-producer"))).isTrue();
    assertThat(exercise("30").attempt().files()).isEqualTo(begun);
    assertThat(attendee.root().resolve("exercises/01-basic-producer")).doesNotExist();
    assertThat(attendee.git("status", "--short", "exercises").lines())
        .allMatch(it -> it.startsWith(" M "));
  }

  @Test
  void aBundleUpdatesACloneAndTheRemoteThenAgrees() throws IOException {
    update(archive()).ofSuccess();
    assertUpdated();
    upstream.replace("docs/new page.md", "New", "Newer");
    upstream.commitAll("Once more");
    assertThat(update().ofSuccess()).contains("1 file changed", "No exercise needs");
    assertThat(attendee.git("status", "--short").lines())
        .allMatch(it -> it.startsWith(" M exercises/0"));
  }

  @Test
  void aFolderWithNoGitKeepsItsOwnPages() throws IOException {
    StateFiles.delete(attendee.root().resolve(".git/HEAD"));
    StateFiles.write(attendee.root().resolve("docs/my-notes.md"), "Mine");
    assertRefusal(update(), "not a clone", "update FILE");
    update(archive()).ofSuccess();
    assertThat(attendee.read("docs/my-notes.md")).isEqualTo("Mine");
    assertThat(attendee.read(source("4"))).contains(NEW_WORDS);
    assertThat(Progress.of(workspace).isDone(exercise("1"))).isTrue();
    assertThat(update(archive()).ofSuccess()).contains("up to date");
  }

  @Test
  void withNoRemoteOrABadBundleNothingChanges() throws IOException {
    String before = attendee.git("diff");
    attendee.git(
        "remote",
        "set-url",
        "origin",
        "http://ada:hunter2@127.0.0.1:" + FreePorts.range() + "/course");
    Checkout.Result offline = update();
    assertRefusal(offline, "Nothing was changed", "bundle");
    assertThat(offline.output()).doesNotContain("hunter2");
    Path half = laptop.resolve("half.zip");
    Files.write(half, Arrays.copyOf(Files.readAllBytes(Path.of(archive())), 100_000));
    assertRefusal(update(half.toString()), "not a whole ZIP");
    assertRefusal(update("nothing.zip"), "does not exist");
    assertRefusal(update(laptop.toString()), "not a whole ZIP");
    assertThat(attendee.git("diff")).isEqualTo(before);
  }

  /** One attempt after another is killed, each at a later point. An edit follows each kill. */
  @Test
  void killedAtAnyPointItLosesNothing() throws IOException {
    IntStream.range(0, 400)
        .forEach(n -> StateFiles.write(upstream.root().resolve("docs/many/" + n + ".md"), "#"));
    upstream.commitAll("Many pages");
    List<String> points =
        List.of(
            ".git/FETCH_HEAD",
            ".git/kafka-workshop/backups",
            ".workshop/update",
            "docs/many/0.md",
            "docs/new page.md");
    for (String point : points) {
      Running run = new Running(command(), "");
      Running.awaitPoint(() -> Files.exists(attendee.root().resolve(point)) || run.hasEnded());
      List<ProcessHandle> children = run.handle().descendants().toList();
      run.kill();
      // git is left to finish. Killed, it may leave a lock file, which the user must delete.
      children.stream()
          .filter(child -> Running.commandLineOf(child).contains("PendingUpdate"))
          .forEach(ProcessHandle::destroyForcibly);
      await().until(() -> children.stream().allMatch(Processes::hasEnded));
      attendee.replace(source("2"), "package ", "// After " + point + "\npackage ");
    }
    update().ofSuccess();
    assertUpdated();
    assertThat(attendee.read(source("2"))).contains(points).doesNotContain("Todo.step");
    assertThat(attendee.git("rev-parse", "HEAD")).isEqualTo(upstream.git("rev-parse", "HEAD"));
    assertThat(attendee.git("status", "--short").lines())
        .allMatch(it -> it.startsWith(" M exercises/0"));
  }

  private void assertUpdated() throws IOException {
    assertThat(attendee.read("exercises/02-basic-consumer/README.md")).contains(NEW_WORDS);
    assertThat(attendee.read(source("4"))).contains(NEW_WORDS);
    assertThat(attendee.root().resolve("docs/new page.md")).exists();
    assertThat(attendee.root().resolve("docs/reference/glossary.md")).doesNotExist();
    assertThat(Progress.of(workspace).stateOf(exercise("1"))).isEqualTo(Progress.State.DONE);
    assertThat(Progress.of(workspace).stateOf(exercise("4"))).isEqualTo(Progress.State.TO_DO);
    try (Stream<Path> files = Files.walk(attendee.root().resolve("exercises"))) {
      assertThat(files.filter(Files::isRegularFile).map(StateFiles::read))
          .noneMatch(it -> it.contains("<<<<<<<"));
    }
  }

  private String archive() {
    String zip = laptop.resolve("course.zip").toString();
    upstream.git("archive", "--prefix=kafka-workshop/", "--output=" + zip, "HEAD");
    return zip;
  }

  private Path backup() {
    return SavedWork.folderOf(workspace).resolve("backups").toFile().listFiles()[0].toPath();
  }

  private Exercise exercise(String number) {
    return Course.in(attendee.root()).find(number);
  }

  private String source(String number) {
    return attendee.root().relativize(Stub.filesToEdit(exercise(number)).getFirst()).toString();
  }

  private Checkout.Result update(String... arguments) {
    return Checkout.run(command(arguments), "");
  }

  private ProcessBuilder command(String... arguments) {
    ProcessBuilder command =
        Jvm.asLaunched(workspace, Workshop.ARCHIVE)
            .running(Workshop.class.getName(), List.of("update"));
    command.command().addAll(List.of(arguments));
    return Repository.isolate(instructor.here(command)).directory(attendee.root().toFile());
  }
}
