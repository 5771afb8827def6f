package workshop.support;

/** Something that the user can fix. It is shown as a cause and a fix, with no stack trace. */
public final class SetupException extends RuntimeException {
  /** The exit status for wrong usage or set-up. */
  public static final int EXIT_STATUS = 2;

  private static final long serialVersionUID = 1L;

  public SetupException(String cause, String remedy) {
    super(cause + System.lineSeparator() + remedy, null, false, false);
  }
}
