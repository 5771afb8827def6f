package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.labs.PageContext;
import workshop.labs.PageRunner;
import workshop.labs.Prerequisites;
import workshop.labs.page.Page;
import workshop.labs.page.Part;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * Runs the commands in every page under docs/ and in every exercise's README, each page on its own
 * cluster. A README is run in a checkout whose exercises are solved.
 */
@Tag("maintainers")
class PagesIT {
  // A page mostly waits, so two at a time fit on two cores.
  private static final ExecutorService RUNNERS =
      Executors.newFixedThreadPool(Integer.getInteger("pages.atOnce", 2));
  private static final Path ROOT = Workspace.current().root();

  @TempDir static Path untouchedFolder;
  @TempDir static Path solvedFolder;

  @TestFactory
  List<DynamicTest> eachPagePrintsWhatItShows() throws IOException {
    Pattern chosen = Pattern.compile(System.getProperty("pages", ""));
    List<Exercise> exercises = Course.in(ROOT).exercises();
    List<Path> files;
    try (Stream<Path> all = Files.walk(ROOT.resolve("docs"))) {
      files =
          Stream.concat(
                  all.filter(file -> file.toString().endsWith(".md")),
                  exercises.stream().map(exercise -> exercise.folder().resolve("README.md")))
              .filter(file -> chosen.matcher(nameOf(file)).find())
              .sorted()
              .toList();
    }
    assertThat(files).as("pages that match -Dpages").isNotEmpty();
    Checkout untouched = new Checkout(untouchedFolder);
    Checkout solved = new Checkout(solvedFolder);
    for (Exercise exercise : exercises) {
      solved.solve(exercise.name());
    }
    List<DynamicTest> tests = new ArrayList<>();
    for (Path file : files) {
      Workspace copy = (file.startsWith(ROOT.resolve("docs")) ? untouched : solved).workspace;
      Future<?> result = RUNNERS.submit(() -> run(copy, Page.read(ROOT, file)));
      tests.add(
          DynamicTest.dynamicTest(
              nameOf(file),
              () -> {
                try {
                  result.get();
                } catch (ExecutionException e) {
                  throw new AssertionError(e.getCause().getMessage(), e.getCause());
                }
              }));
    }
    return tests;
  }

  @AfterAll
  static void stopRunners() {
    RUNNERS.shutdownNow();
  }

  private static void run(Workspace workspace, Page page) {
    long start = System.nanoTime();
    long commands =
        page.all(Part.Step.class).stream().filter(step -> step.command().isPresent()).count();
    Map<String, Long> notRun = new TreeMap<>();
    page.all(Part.NotRun.class)
        .forEach(left -> notRun.merge(left.reason(), left.commands(), Long::sum));
    if (commands > 0) {
      Prerequisites.provide(page, workspace);
      Transcript transcript = new Transcript();
      try (PageContext context = PageContext.temporary(workspace, Workshop.PROGRAMS, page)) {
        PageRunner.verify(page, context, transcript);
      } finally {
        StateFiles.write(
            ROOT.resolve("tooling/cli/target/pages").resolve(page.name() + ".txt"),
            transcript.toString());
      }
    }
    if (commands > 0 || !notRun.isEmpty()) {
      System.out.printf(
          "%s: %d commands run in %d s; not run: %s%n",
          page.name(),
          commands,
          Duration.ofNanos(System.nanoTime() - start).toSeconds(),
          notRun.isEmpty() ? "none" : notRun);
    }
  }

  private static String nameOf(Path file) {
    return ROOT.relativize(file).toString().replace('\\', '/');
  }
}
