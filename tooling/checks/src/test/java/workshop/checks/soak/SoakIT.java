package workshop.checks.soak;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import workshop.checks.SharedExaminer;
import workshop.checks.build.Libraries;
import workshop.checks.build.Plugin;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/**
 * Each solution whose tests have a SoakWorkload meets a backlog with null values in it, a slow and
 * unreliable service, a second instance and a crash of its broker.
 */
@Tag("maintainers")
class SoakIT {
  private static final int BACKLOG = 100_000;
  private static final int SENT_AFTER_CRASH = 1000;
  private static final int SLOW_CALL_EVERY = 2000;

  /** With -Dsample, one solution in this many. */
  private static final int SAMPLED = 4;

  /** Much of a soak is spent waiting for round trips, so several share the cores well. */
  private final ExecutorService threads = Executors.newFixedThreadPool(5);

  @TestFactory
  List<DynamicTest> solutionKeepsItsPromise() {
    List<Exercise> all =
        SharedExaminer.exercises().stream()
            .filter(exercise -> !workloadOf(exercise).files().isEmpty())
            .toList();
    return all.stream()
        .filter(exercise -> !Boolean.getBoolean("sample") || all.indexOf(exercise) % SAMPLED == 0)
        .map(exercise -> dynamicTest(exercise.name(), threads.submit(() -> soak(exercise))::get))
        .toList();
  }

  @AfterEach
  void endThreads() {
    threads.shutdown();
  }

  /** Maven compiles it only after this module, so it is compiled here as a check is. */
  private static Sources workloadOf(Exercise exercise) {
    Sources tests = Sources.read(exercise.solutionFolder(), "test");
    SortedMap<String, String> files = new TreeMap<>(tests.files());
    files.keySet().removeIf(file -> !file.endsWith("/SoakWorkload.java"));
    return new Sources(tests.module(), tests.pom(), files);
  }

  private static void soak(Exercise exercise) {
    Libraries libraries = new Libraries(Workspace.current(), Fetching.ON_STANDARD_ERROR);
    Workload workload = Plugin.load(Workload.class, workloadOf(exercise), exercise, libraries);
    try (Deployment deployment = new Deployment(exercise, workload)) {
      deployment.service.play(workload.failedCallEvery(), SLOW_CALL_EVERY);
      deployment.send(BACKLOG);

      // A program that only prints would be done before its second instance had started.
      deployment.readEachLineIn(Duration.ofMillis(1));
      deployment.addInstance();
      deployment.awaitProgress(1);
      deployment.addInstance();
      deployment.await("share its work with a second instance", () -> workload.members() == 2);
      int atCrash = workload.progress();
      deployment.crashBroker();
      deployment.readEachLineIn(Duration.ZERO);

      // However far it had got, it must also read from the restarted broker.
      deployment.send(SENT_AFTER_CRASH);
      if (workload.isSlow() && !Boolean.getBoolean("wholeBacklog")) {
        deployment.finishAndVerify(atCrash + BACKLOG / 20);
      } else {
        deployment.finishAndVerify();
      }
    }
  }
}
