package workshop.agent;

/** Tells the attendee's own code from the rest, in a stack trace. */
final class ProgramCode {
  private static volatile String programPackage = "";

  private ProgramCode() {}

  static void isIn(String packageName) {
    programPackage = packageName;
  }

  /** The depth of the program's innermost frame, or -1 if it has none. */
  static int depthIn(StackTraceElement... stack) {
    for (int depth = 0; depth < stack.length; depth++) {
      String name = stack[depth].getClassName();
      // Subpackages hold code that the attendee is given, with threads of its own.
      if (name.startsWith(programPackage) && name.lastIndexOf('.') == programPackage.length()) {
        return depth;
      }
    }
    return -1;
  }

  /** Whether this is in a subpackage of the program's. */
  static boolean isGiven(StackTraceElement frame) {
    return frame.getClassName().startsWith(programPackage + ".") && depthIn(frame) < 0;
  }

  /** The file and line of the program's innermost frame, or "" if it has none. */
  static String placeIn(StackTraceElement[] stack) {
    int depth = depthIn(stack);
    return depth < 0 ? "" : stack[depth].getFileName() + ":" + stack[depth].getLineNumber();
  }

  /** The program's line that has led to this call. */
  static String caller() {
    return placeIn(new Throwable().getStackTrace());
  }
}
