package workshop.support;

/** Stands where a step of an exercise is still to be written. */
public final class Todo extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private Todo(int step) {
    super("step " + step + " is not written yet", null, false, false);
  }

  /**
   * Says which step comes next, and throws. Replace the call with your own code.
   *
   * @return never; the type lets a method with a result end in {@code throw Todo.step(...)}
   */
  @SuppressWarnings("DoNotCallSuggester")
  public static Todo step(int number, String title) {
    StackTraceElement caller = new Throwable().getStackTrace()[1];
    // Printed here, because a catch block or a thread pool may swallow the exception.
    System.err.printf(
        "To do: step %d, at %s:%d: %s%n",
        number, caller.getFileName(), caller.getLineNumber(), title);
    throw new Todo(number);
  }
}
