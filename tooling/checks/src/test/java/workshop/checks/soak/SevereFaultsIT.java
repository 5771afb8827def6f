package workshop.checks.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.SharedExaminer;
import workshop.checks.course.Exercise;

/** Faults that last too long, or come too often, for the backlog of {@link SoakIT}. */
@Tag("maintainers")
class SevereFaultsIT {
  /** More than the 500 that one poll returns by default, in each partition. */
  private static final int BACKLOG = 1800;

  private static final int DELIVERY_LIMIT = 5;

  @Test
  void parallelProcessingSurvivesAPauseThatOutlastsItsSession() {
    try (Deployment deployment = deploy("12")) {
      deployment.service.play(FlakyService.NEVER, 1);
      deployment.send(BACKLOG);
      Instance instance = deployment.addInstance();
      deployment.awaitProgress(30);

      instance.signal("STOP");
      deployment.await("lose its session", () -> deployment.workload.members() == 0);
      deployment.service.play(FlakyService.NEVER, FlakyService.NEVER);
      instance.signal("CONT");
      deployment.finishAndVerify();
    }
  }

  @Test
  void feesAreCommittedWhenTwoCallsInAHundredFail() {
    try (Deployment deployment = deploy("14")) {
      deployment.service.play(50, FlakyService.NEVER);
      deployment.send(BACKLOG);
      deployment.addInstance();

      deployment.finishAndVerify();
      assertThat(deployment.service.failures()).isGreaterThan(30);
    }
  }

  @Test
  void feesAreCommittedWhenEveryCallIsSlow() {
    try (Deployment deployment = deploy("14")) {
      deployment.service.play(FlakyService.NEVER, 1);
      deployment.send(BACKLOG);
      deployment.addInstance();

      deployment.finishAndVerify(20);
    }
  }

  @Test
  void aLongOutageWithRestartsMakesNoGoodJobADeadLetter() {
    try (Deployment deployment = deploy("15")) {
      deployment.service.play(1, FlakyService.NEVER);
      deployment.send(2);
      deployment.addInstance();
      // More than both jobs' deliveries together.
      awaitFailedCalls(deployment, 3 * DELIVERY_LIMIT);
      // Each restart uses up a delivery too.
      for (int restart = 0; restart < DELIVERY_LIMIT; restart++) {
        deployment.stopInstances();
        deployment.addInstance();
        awaitFailedCalls(deployment, 1);
      }

      deployment.service.play(FlakyService.NEVER, FlakyService.NEVER);
      deployment.finishAndVerify();
    }
  }

  private static void awaitFailedCalls(Deployment deployment, int more) {
    int total = deployment.service.failures() + more;
    deployment.await(
        "keep trying",
        () -> deployment.workload.progress() == 0 && deployment.service.failures() >= total);
  }

  private static Deployment deploy(String number) {
    Optional<Exercise> exercise =
        SharedExaminer.exercises().stream().filter(each -> each.number().equals(number)).findAny();
    assumeTrue(exercise.isPresent(), "-Dexercises leaves it out");
    return new Deployment(exercise.orElseThrow());
  }
}
