package workshop.checks.mutants;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import workshop.checks.course.Sources;

class OperatorsTest {
  private static final String LOOP =
      """
      var records = consumer.poll();
      for (var record : records) { book(record.offset()); }
      consumer.commitSync(offsets);
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a(); b();                    | drop: a()                | b();
          a(); b();                    | swap with the next: a()  | b(); a();
          if (x > 1) { a(); }          | negate: x > 1            | if (!(x > 1)) { a(); }
          x = y ? 1 : 2;               | negate: y                | x = !(y) ? 1 : 2;
          a();                         | swallow: a()             | try { a(); } catch (Exception swallowed$) {}
          var x = a(); b(x);           | swallow: var x = a()     | try { var x = a(); b(x); } catch (Exception swallowed$) {}
          try {} catch (E e) { a(); }  | empty: catch (E e)       | try {} catch (E e) {}
          try { return 1; } catch (E e) { throw e; } | empty: catch (E e) | try { return 1; } catch (E e) { return null; }
          while (x) { a(); }           | leave after one pass: while (x) | while (x) { if (true) { { a(); } } break; }
          all.forEach(f);              | leave at a stop: all.forEach(f) | for (var each$ : all) { if (stop.requested()) break; java.util.Collections.singleton(each$).forEach(f); }
          c.commitSync(x);             | commit without arguments: c.commitSync(x) | c.commitSync();
          try { a(); } catch (E e) { c.commitSync(); } | commit in finally: c.commitSync() | try { try { a(); } catch (E e) { } } finally { c.commitSync(); }
          a(r.offset());               | offset + 1: r.offset()   | a((r.offset() + 1));
          a(r.offset());               | offset - 1: r.offset()   | a((r.offset() - 1));
          config.put(A_CONFIG, false); | flip: A_CONFIG           | config.put(A_CONFIG, true);
          mapper.enable(A);            | flip: A                  | mapper.disable(A);
          """)
  void eachOperatorMakesItsChange(String step, String name, String expected) {
    assertThat(mutated(step, name)).isEqualTo(expected);
  }

  @Test
  void aCommitMovesIntoTheLoopOrIntoAFinallyBlock() {
    assertThat(mutated(LOOP, "commit in the loop: consumer.commitSync(offsets)"))
        .endsWith("{ if (true) { { book(record.offset()); } } consumer.commitSync(offsets); }");
    assertThat(mutated(LOOP, "commit in finally: consumer.commitSync(offsets)"))
        .startsWith("try { var records")
        .endsWith("} finally { consumer.commitSync(offsets); }");
  }

  @Test
  void changesThatCannotMatterAreNotMade() {
    assertThat(names("config.put(A_CONFIG, a()); config.put(B_CONFIG, 2); int x = 1; int y = 2;"))
        .containsExactly(
            "step 1, drop: config.put(A_CONFIG, a())", "step 1, drop: config.put(B_CONFIG, 2)");
  }

  @Test
  void namesAreUniqueAndIgnoreLayoutAndComments() {
    assertThat(names("a(); a();")).doesNotHaveDuplicates().contains("step 1, drop: a() #2");
    assertThat(names("\n\n" + LOOP.replace("(", "( // why\n    ").replace(".", "\n    .")))
        .isEqualTo(names(LOOP));
  }

  @Test
  void keepsOnlyWhatCompilesToBytecodeOfItsOwn() {
    Sources solution = withStep("int x; x = 1; System.out.println(x); System.out.println(x);");

    assertThat(Mutants.of(solution, List.of()))
        .extracting(Mutant::name)
        .containsExactly("step 1, drop: System.out.println(x)");
  }

  private static List<String> names(String step) {
    return Mutant.candidates(withStep(step)).stream().map(Mutant::name).toList();
  }

  private static String mutated(String step, String name) {
    assertThat(names(step)).contains("step 1, " + name);
    return Mutant.candidates(withStep(step))
        .get(names(step).indexOf("step 1, " + name))
        .text()
        .replaceAll("(?s).*// Step 1: Work\n|// End of step.*", "")
        .replaceAll("\\s+", " ")
        .strip();
  }

  /** The statements outside the step must never be changed. */
  private static Sources withStep(String code) {
    String text =
        """
        class Program {
          interface StopSignal {}

          void run(StopSignal stop) {
            System.gc();
            // Step 1: Work
            %s
            // End of step 1
            System.gc();
          }
        }
        """
            .formatted(code);
    return new Sources(Path.of(""), "", new TreeMap<>(Map.of("src/main/java/Program.java", text)));
  }
}
