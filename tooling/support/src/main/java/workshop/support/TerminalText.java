package workshop.support;

import java.util.regex.Pattern;

/** Keeps text from records and programs from acting as commands to a terminal. */
public final class TerminalText {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

  private TerminalText() {}

  /** Replaces each control character, other than a line feed or a tab, with U+FFFD. */
  public static String printable(String text) {
    return CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
  }

  /**
   * The same as {@link #printable}.
   *
   * @deprecated It stays because attendees' saved exercises call it.
   */
  @Deprecated
  @SuppressWarnings("InlineMeSuggester") // That annotation would be a library for every exercise.
  public static String inert(String text) {
    return printable(text);
  }
}
