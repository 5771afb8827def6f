package workshop.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ShellWordsTest {
  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.strings()
        .withChars("ab-= \t\n'\"\\$`|<;*é王")
        .ofMaxLength(8)
        .list()
        .ofMaxSize(5);
  }

  @Property(seed = "1", tries = 300)
  void singleQuotesKeepAnyWord(@ForAll("words") List<String> words) {
    assertSurvives(words, word -> "'" + word.replace("'", "'\\''") + "'");
  }

  @Property(seed = "2", tries = 300)
  void doubleQuotesKeepAnyWord(@ForAll("words") List<String> words) {
    assertSurvives(words, word -> '"' + word.replaceAll("[\"\\\\$`]", "\\\\$0") + '"');
  }

  @Property(seed = "3", tries = 300)
  void backslashesKeepAnyWord(@ForAll("words") List<String> words) {
    assertSurvives(words, word -> "''" + word.replaceAll("(?-s).", "\\\\$0").replace("\n", "'\n'"));
  }

  @Example
  void nothingIsExpanded() {
    assertThat(ShellWords.split(" $HOME `id` $(id) * key.separator=| \"a\\d\" \\\r\n last\r\n"))
        .containsExactly("$HOME", "`id`", "$(id)", "*", "key.separator=|", "a\\d", "last");
  }

  @Example
  void aWindowsPathKeepsItsBackslashes() {
    assertThat(ShellWords.split("--file .\\client.properties 'C:\\my files\\a'", true))
        .containsExactly("--file", ".\\client.properties", "C:\\my files\\a");
  }

  @Example
  void anOpenQuoteOrARedirectionIsRefused() {
    assertThatThrownBy(() -> ShellWords.split("tool 'secret"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("no closing")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> ShellWords.split("tool < file"))
        .hasMessageContaining("after the closing quote");
  }

  private static void assertSurvives(List<String> words, UnaryOperator<String> quote) {
    String line = words.stream().map(quote).collect(joining(" \t"));
    assertThat(ShellWords.split(line)).isEqualTo(words);
  }
}
