package workshop.checks.drills;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.STOP;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanTest {
  private final Plan plan =
      new Plan(
          TimelineTest.ITEMS.stream()
              .map(item -> new Step(Step.Kind.WORK, List.of(item)))
              .toList());

  @Test
  void triesTheFirstMiddleAndLastOfABatchAndEachChangeOfPartition() {
    assertThat(plan.drills(Set.of(KILL), false))
        .extracting(
            drill -> Item.offsets(List.of(TimelineTest.ITEMS.get(drill.triggers().get(0).item()))))
        .containsExactly("P0: 0", "P0: 1", "P1: 0", "P1: 1", "P0: 3", "P1: 3");
  }

  @Test
  void triesEachSqlStatementOnceInTheOrderOfTheProgram() {
    List<Step> steps =
        TimelineTest.ITEMS.stream()
            .flatMap(item ->
                List.of("INSERT orders", "COMMIT").stream()
                    .map(sql -> new Step(Step.Kind.SQL, List.of(item), sql)))
            .toList();

    assertThat(new Plan(steps).drills(Set.of(KILL), false))
        .extracting(drill -> steps.stream().filter(drill.triggers().get(0)::isAt).toList())
        .containsExactly(List.of(steps.get(0)), List.of(steps.get(1)));
  }

  @Test
  void triesPairsLastAndSkipsStepsThatTheProgramNeverTakes() {
    assertThat(plan.drills(Set.of(SEND_REFUSED, SERVICE_FAILS, STOP), true))
        .extracting(Drill::events)
        .containsExactly(List.of(STOP), List.of(SERVICE_FAILS), List.of(STOP, SERVICE_FAILS));
  }
}
