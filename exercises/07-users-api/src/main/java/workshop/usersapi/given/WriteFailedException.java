package workshop.usersapi.given;

/** A write that the brokers did not acknowledge. */
public final class WriteFailedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean sent;

  WriteFailedException(String reason, boolean sent) {
    super(
        reason
            + (sent
                ? " The outcome is unknown: it may be stored, in whole or in part. Send it again."
                : " Nothing was written."));
    this.sent = sent;
  }

  /** True if a broker may have the write all the same. */
  public boolean isOutcomeUnknown() {
    return sent;
  }
}
