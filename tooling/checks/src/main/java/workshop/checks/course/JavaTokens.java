package workshop.checks.course;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits Java source into tokens, as chapter 3 of the language specification does. The JDK does not
 * export javac's scanner, and its parser's trees differ between JDKs, so they give no digest that
 * can be stored.
 */
final class JavaTokens {
  /** A doubled backslash is matched too, because its second half starts no escape. */
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("\\\\\\\\|\\\\u++(?<hex>\\p{XDigit}{4})?");

  /** The loops are possessive, so that a long literal cannot overflow the stack. */
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "(?<ignored>[ \t\f\r\n]++|//[^\r\n]*+|/\\*.*?\\*/)",
              "\"\"\"[ \t\f]*+(?:\r\n?|\n)(?<textBlock>(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+)\"\"\"",
              "\"(?:[^\"\\\\\r\n]++|\\\\.)*+\"",
              "'(?:[^'\\\\\r\n]++|\\\\.)*+'",
              "0[xX](?:[pP][+-]|[\\w.])*+|\\.?\\d(?:[eE][+-]|[\\w.])*+",
              "\\p{javaJavaIdentifierPart}++",
              "(?<unclosed>/\\*|[\"'])",
              "\\.\\.\\.|::|->|\\+\\+|--|&&|\\|\\||(?:<<|>>>?|[-+*/%&|^<>=!])=?|."),
          Pattern.DOTALL);

  private JavaTokens() {}

  /** Comments and white space are left out. Empty if a literal, comment or escape is broken. */
  static Optional<List<String>> of(String source) {
    return withoutUnicodeEscapes(source).flatMap(JavaTokens::split);
  }

  /** The compiler does this first, so an escape can end a comment or a string. */
  private static Optional<String> withoutUnicodeEscapes(String source) {
    StringBuilder plain = new StringBuilder();
    Matcher escape = UNICODE_ESCAPE.matcher(source);
    while (escape.find()) {
      String hex = escape.group("hex");
      if (hex != null) {
        escape.appendReplacement(plain, "");
        plain.append((char) Integer.parseInt(hex, 16));
      } else if (escape.group().endsWith("u")) {
        return Optional.empty();
      }
    }
    return Optional.of(escape.appendTail(plain).toString());
  }

  private static Optional<List<String>> split(String source) {
    List<String> tokens = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(source); token.find(); ) {
      if (token.group("unclosed") != null) {
        return Optional.empty();
      } else if (token.group("textBlock") != null) {
        // The indentation that its lines share is no part of its value.
        tokens.add("\"\"\"\n" + token.group("textBlock").stripIndent() + "\"\"\"");
      } else if (token.group("ignored") == null) {
        tokens.add(token.group());
      }
    }
    return Optional.of(tokens);
  }
}
