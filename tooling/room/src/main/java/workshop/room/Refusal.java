package workshop.room;

import workshop.support.SetupException;

/** A request that the room turns down: an HTTP status, and what to tell the sender. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;
  final SetupException problem;

  Refusal(int status, String cause, String remedy) {
    this(status, new SetupException(cause, remedy));
  }

  Refusal(int status, SetupException problem) {
    super(problem.getMessage(), null, false, false);
    this.status = status;
    this.problem = problem;
  }
}
