package workshop.retrytopics.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SERVICE_FAILS_AFTER_EFFECT;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.noneLost;

import workshop.checks.drills.Workload;
import workshop.checks.fixtures.FakeLedger;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Run;
import workshop.support.TopicSpec;

public final class RetryTopicsCheck implements Check {
  static final TopicSpec PAYMENTS = Check.topic("card-payments");
  static final TopicSpec RETRIES = Check.topic("retry-card-payments");
  static final TopicSpec DEAD = Check.topic("dead-card-payments");

  private static final String DELAY_IN_A_DRILL = "30";

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("card-payments", 8);
    demo.showLines(9, "500");
  }

  @Override
  public void judge(Run run) {
    Intake intake = new Intake(run);
    run.behaviour("books good payments", intake::booksGoodPayments);
    run.behaviour("retries through the retry topic, when the delay is over", intake::retries);
    run.behaviour("sends a payment that keeps failing to the dead-letter topic", intake::givesUp);
    run.behaviour("keeps polling and booking while retries wait", intake::continuesMeanwhile);
    run.behaviour(
        "drills: a retry waits until it is due, through a restart and a rebalance",
        () -> {
          // This lasts as long as the delay, so the quick verdict does not wait for it.
          run.reportDrills(0, 0);
          intake.keepsDueTimes();
          intake.keepsRetriesOfAPartitionThatComesBack();
        });

    Workload workload =
        FakeLedger.workload(PAYMENTS)
            .retryingThrough(RETRIES, DEAD)
            .arguments(DELAY_IN_A_DRILL)
            .slowToStart();
    drills(run, workload)
        .under(STOP, KILL, SERVICE_FAILS_AFTER_EFFECT, SEND_REFUSED, HANG, NULL_VALUE)
        .require(
            "every record is booked once, or is a dead letter",
            noneLost(1),
            noneDoubled(
                "A call that fails may have taken effect, and its retry has another topic and offset.",
                "The key that you give ledger.credit: the payment's id, in each attempt."),
            keepsRunningAfter("What handle catches.", SERVICE_FAILS_AFTER_EFFECT, NULL_VALUE));
  }
}
