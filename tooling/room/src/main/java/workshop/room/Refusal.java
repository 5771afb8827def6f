package workshop.room;

/** A request that the room turns down. Its words are a cause and a next step, for the sender. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final int status;

  Refusal(int status, String cause, String remedy) {
    super(cause + "\n" + remedy, null, false, false);
    this.status = status;
  }
}
