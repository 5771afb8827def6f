package workshop.exactlyonce.soak;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.SharedExaminer;
import workshop.checks.soak.Deployment;
import workshop.checks.soak.FlakyService;

/** Faults that last too long, or come too often, for the backlog of the soak test. */
@Tag("maintainers")
class SevereFaultsIT {
  /** More than the 500 that one poll returns by default, in each partition. */
  private static final int BACKLOG = 1800;

  @Test
  void feesAreCommittedWhenTwoCallsInAHundredFail() {
    try (Deployment deployment =
        new Deployment(SharedExaminer.ofThisModule(), new SoakWorkload())) {
      deployment.service.play(50, FlakyService.NEVER);
      deployment.send(BACKLOG);
      deployment.addInstance();

      deployment.finishAndVerify();
      assertThat(deployment.service.failures()).isGreaterThan(30);
    }
  }

  @Test
  void feesAreCommittedWhenEveryCallIsSlow() {
    try (Deployment deployment =
        new Deployment(SharedExaminer.ofThisModule(), new SoakWorkload())) {
      deployment.service.play(FlakyService.NEVER, 1);
      deployment.send(BACKLOG);
      deployment.addInstance();

      deployment.finishAndVerify(20);
    }
  }
}
