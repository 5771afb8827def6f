package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import workshop.workspace.Workspace;

class JavaTokensTest {
  @Provide
  Arbitrary<List<String>> tokens() {
    return Arbitraries.of(
            "a",
            "é$_1",
            "0",
            "1.5e-3f",
            "0x1p+2",
            "0xE",
            ".5",
            "+",
            "++",
            "+=",
            "-",
            "->",
            "/",
            "*",
            ">>>=",
            ">",
            "::",
            "...",
            "(",
            "@",
            "\"\"",
            "\" a  b \"",
            "\"// no\"",
            "\"/* no */\"",
            "\"\\\"\"",
            "\"\\\\\"",
            "\"\\\\u0022\"",
            "\"'\"",
            "'\"'",
            "'\\''",
            "' '",
            "\"\"\"\n\"\" // no\n \\\"\"\" b\"\"\"")
        .list()
        .ofMaxSize(20);
  }

  @Provide
  Arbitrary<List<String>> gaps() {
    return Arbitraries.of(
            " ",
            "\n",
            "\t\f",
            " /**/",
            " /***/",
            " /*/ \" */",
            " /** it's\n // */",
            " // \"\"\"\n",
            " // /*\r",
            " // \\u000a",
            " \\u002f\\uu002a a */",
            " // \\\\u000a a\n",
            "\\u0020")
        .list()
        .ofSize(20);
  }

  @Property(seed = "1", tries = 500)
  void whateverLiesBetweenThemTheSameTokensAreFound(
      @ForAll("tokens") List<String> tokens, @ForAll("gaps") List<String> gaps) {
    StringBuilder source = new StringBuilder();
    for (int i = 0; i < tokens.size(); i++) {
      source.append(tokens.get(i)).append(gaps.get(i));
    }

    assertThat(JavaTokens.of(source.toString())).contains(tokens);
  }

  @Provide
  Arbitrary<String> insertions() {
    return Arbitraries.of(
        " ", "\n", "/* c */", "// c\n", "// \\u000a +", "// \\user\n", "/*", "\"");
  }

  /** Anywhere, also inside a token: the tokens stay the same just if javac reads the same code. */
  @Property(seed = "2", tries = 600)
  void javacAgreesOnWhichInsertionsMatter(@ForAll("insertions") String text, @ForAll int place)
      throws IOException {
    String source =
        "class A{int ab=i++ +j-0xE+1>>k/2;double d=1.5e-3;char c='\"';// it's\n"
            + "String s=\"a//\\\"b\\\\\"+x/*\"*/+\"\"\"\nz\"\"\";Runnable r=()->A::b;}";
    int at = Math.floorMod(place, source.length());
    String edited = source.substring(0, at) + text + source.substring(at);

    assertThat(JavaTokens.of(edited).equals(JavaTokens.of(source)))
        .as(edited)
        .isEqualTo(parsed(edited).equals(parsed(source)));
  }

  @Test
  void everySolutionIsTheSameProgramWhenItIsRebuiltFromItsTokens() throws IOException {
    for (Exercise exercise : Course.in(Workspace.current().root()).exercises()) {
      for (var file : exercise.solution().files().entrySet()) {
        if (Sources.isJava(file.getKey())) {
          String rebuilt = String.join(" ", JavaTokens.of(file.getValue()).orElseThrow());
          assertThat(parsed(rebuilt)).isEqualTo(parsed(file.getValue())).doesNotContain("error:");
        }
      }
    }
  }

  @Test
  void aTextBlockMayBeIndentedOnlyAsAWhole() {
    assertThat(JavaTokens.of("\"\"\"\n  a\n   b\n  \"\"\""))
        .isEqualTo(JavaTokens.of("\"\"\" \n     a\n      b\n     \"\"\""))
        .isNotEqualTo(JavaTokens.of("\"\"\"\n  a\n  b\n  \"\"\""))
        .isNotEqualTo(JavaTokens.of("\"\"\"\n  a\n   b\n \"\"\""));
  }

  @Test
  void longLiteralsAndCommentsDoNotOverflowTheStack() {
    String text = "a\\n".repeat(300_000);

    assertThat(JavaTokens.of("\"" + text + "\" /*" + text + "*/ \"\"\"\n" + text + "\"\"\""))
        .hasValueSatisfying(tokens -> assertThat(tokens.size()).isEqualTo(2));
  }

  /** The code as javac prints it, which is without comments; or else its syntax errors. */
  private static String parsed(String source) throws IOException {
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("text:/A.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }
        };
    DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, errors, List.of("-proc:none"), null, List.of(file));
    var types = task.parse().iterator().next().getTypeDecls();
    return errors.getDiagnostics().isEmpty()
        ? types.stream().map(Object::toString).collect(Collectors.joining())
        : errors.getDiagnostics().toString();
  }
}
