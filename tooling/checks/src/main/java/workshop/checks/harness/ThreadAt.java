package workshop.checks.harness;

import java.time.Duration;
import workshop.agent.Protocol.Activity;

/**
 * What one of the program's threads is doing, and at which of the program's own lines.
 *
 * @param cpu the processor's time that it has used, if it is running
 */
public record ThreadAt(Activity activity, String place, String name, Duration cpu) {
  /** Whether it will do nothing more until something happens to it. */
  boolean isIdle() {
    return switch (activity) {
      case POLLING, PAUSING, WAITING, READING_INPUT, AWAITING_DELIVERY, LEFT_OVER -> true;
      case RUNNING, SLEEPING, COMMITTING, IN_KAFKA -> false;
    };
  }

  @Override
  public String toString() {
    return switch (activity) {
      case RUNNING -> "running at " + place;
      case SLEEPING -> "sleeping at " + place;
      case READING_INPUT -> "reading standard input at " + place;
      case POLLING -> "waiting in poll at " + place;
      case AWAITING_DELIVERY -> "waiting for an acknowledgement at " + place;
      case COMMITTING -> "waiting for a commit at " + place;
      case IN_KAFKA -> "in a call to Kafka at " + place;
      case PAUSING, WAITING -> "waiting at " + place;
      case LEFT_OVER -> "kept alive by the thread \"" + name + "\"";
    };
  }
}
