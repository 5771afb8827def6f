package workshop.outbox.check;

import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.outbox.given.Order;
import workshop.support.TopicSpec;

public final class OutboxCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("placed-orders");

  @Override
  public void demonstrate(Demo demo) {
    // The attendee's own database may be in use, or have events that are meant for their cluster.
    Program program = demo.start(demo.run().program().set("WORKSHOP_STATE", demo.run().folder()));
    program.await("publish its events", () -> program.output().hasLine("events published"));
    program.stop();
    demo.show(program);
    demo.say("^C");
  }

  @Override
  public void judge(Run run) {
    var service = new RunningService(run, run.topic(TOPIC));
    run.behaviour("saves each order", service::savesOrders);
    run.behaviour("publishes each event once, with the customer as key", service::publishesThem);
    run.behaviour("publishes a backlog in order", service::publishesABacklog);
    run.behaviour("publishes an event that is committed late", service::publishesALateCommit);
    run.behaviour("keeps the order while a row is locked", service::waitsForALockedRow);
    OutboxDrills.judge(run, TOPIC);
  }

  static String lineOf(Order order) {
    return order.id() + "," + order.customer() + "," + order.cents();
  }
}
