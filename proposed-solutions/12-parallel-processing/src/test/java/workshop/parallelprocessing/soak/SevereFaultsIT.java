package workshop.parallelprocessing.soak;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.SharedExaminer;
import workshop.checks.soak.Deployment;
import workshop.checks.soak.FlakyService;
import workshop.checks.soak.Instance;

/** Faults that last too long, or come too often, for the backlog of the soak test. */
@Tag("maintainers")
class SevereFaultsIT {
  /** More than the 500 that one poll returns by default, in each partition. */
  private static final int BACKLOG = 1800;

  @Test
  void parallelProcessingSurvivesAPauseThatOutlastsItsSession() {
    try (Deployment deployment =
        new Deployment(SharedExaminer.ofThisModule(), new SoakWorkload())) {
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
}
