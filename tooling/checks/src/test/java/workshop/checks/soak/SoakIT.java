package workshop.checks.soak;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import workshop.checks.SharedExaminer;
import workshop.checks.course.Exercise;

/**
 * Each solution that consumes meets a backlog with null values in it, a slow and unreliable
 * service, a second instance and a crash of its broker.
 */
@Tag("maintainers")
class SoakIT {
  private static final int BACKLOG = 100_000;
  private static final int SENT_AFTER_CRASH = 1000;
  private static final int SLOW_CALL_EVERY = 2000;

  /** Much of a soak is spent waiting for round trips, so several share the cores well. */
  private final ExecutorService threads = Executors.newFixedThreadPool(5);

  @TestFactory
  List<DynamicTest> solutionKeepsItsPromise() {
    return SharedExaminer.exercises().stream()
        .filter(exercise -> Workloads.BY_EXERCISE.containsKey(exercise.number()))
        .map(exercise -> dynamicTest(exercise.name(), threads.submit(() -> soak(exercise))::get))
        .toList();
  }

  @AfterEach
  void endThreads() {
    threads.shutdown();
  }

  private static void soak(Exercise exercise) {
    try (Deployment deployment = new Deployment(exercise)) {
      Workload workload = deployment.workload;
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
