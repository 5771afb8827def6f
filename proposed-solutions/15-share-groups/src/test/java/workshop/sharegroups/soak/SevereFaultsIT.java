package workshop.sharegroups.soak;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.SharedExaminer;
import workshop.checks.soak.Deployment;
import workshop.checks.soak.FlakyService;

/** Faults that last too long, or come too often, for the backlog of the soak test. */
@Tag("maintainers")
class SevereFaultsIT {
  private static final int DELIVERY_LIMIT = 5;

  @Test
  void aLongOutageWithRestartsMakesNoGoodJobADeadLetter() {
    try (Deployment deployment =
        new Deployment(SharedExaminer.ofThisModule(), new SoakWorkload())) {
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
}
