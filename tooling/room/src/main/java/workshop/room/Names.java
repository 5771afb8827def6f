package workshop.room;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import workshop.support.SetupException;

/** The name that an attendee chooses. */
public final class Names {
  static final int LONGEST = 40;

  /** Invisible characters could reorder the text around them. Some scripts need the two joiners. */
  private static final Pattern FORBIDDEN =
      Pattern.compile("[\\p{C}&&[^\u200c\u200d]]".replace("X", "X"));

  private Names() {}

  /** Returns it without spare spaces, or throws if it is no name. */
  public static String tidy(String typed) {
    String name =
        Normalizer.normalize(typed, Normalizer.Form.NFC).replaceAll("[\\h\\p{Z}]+", " ").strip();
    if (keyOf(name).isEmpty()
        || name.codePointCount(0, name.length()) > LONGEST
        || FORBIDDEN.matcher(name).find()) {
      throw new SetupException(
          "A name has 1 to " + LONGEST + " characters, and no control characters.",
          "Choose another, such as: --name Ada");
    }
    return name;
  }

  /** The same for names that differ only in letter case, width or what cannot be seen. */
  static String keyOf(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[\\p{C}\\p{Z}\\x{FE0F}\\x{1160}]", "");
  }
}
