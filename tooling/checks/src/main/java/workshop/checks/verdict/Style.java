package workshop.checks.verdict;

/** How text is dressed. No meaning rests on colour alone. */
public enum Style {
  PLAIN,
  COLOUR;

  public String bold(String text) {
    return ansi(1, text);
  }

  public String faint(String text) {
    return ansi(2, text);
  }

  public String bad(String text) {
    return ansi(31, text);
  }

  public String good(String text) {
    return ansi(32, text);
  }

  public String pending(String text) {
    return ansi(33, text);
  }

  private String ansi(int code, String text) {
    return this == PLAIN ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
