package workshop.testing.check;

import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Run;

/** Mutation testing: the attendee's tests pass on the given program, and fail on each bug. */
public final class TestingCheck implements Check {
  @Override
  public void judge(Run run) {
    AttendeesTests tests = new AttendeesTests(run);
    run.behaviour("your tests pass on the given program", tests::mustPass);
    run.behaviour("drills: they catch the producer's bugs", () -> tests.mustCatchBugsOf(1, 2));
    run.behaviour("drills: they catch the consumer's bugs", () -> tests.mustCatchBugsOf(3, 4, 5));
    run.behaviour("drills: they catch the topology's bugs", () -> tests.mustCatchBugsOf(6));
    run.behaviour("drills: they still pass when they run again", tests::mustPassAgain);
  }

  @Override
  public void demonstrate(Demo demo) {
    demo.showToTheEnd();
  }
}
