package workshop.checks.verdict;

/** Whether text is coloured. No meaning depends on colour alone. */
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

  public String code(String text) {
    return ansi(36, text);
  }

  private String ansi(int code, String text) {
    return this == PLAIN ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
