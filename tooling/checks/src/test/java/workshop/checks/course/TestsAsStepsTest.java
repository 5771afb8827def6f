package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

class TestsAsStepsTest {
  private static final String PROGRAM = "src/main/java/a/Main.java";
  private static final String TEST = "src/test/java/a/MainTest.java";
  private static final String OWN_TEST = "src/test/java/a/MyTest.java";
  private static final String STEP = "package a;\n\n// Step 1: Do\nwork();\n// End of step 1\n";

  @TempDir Path root;
  private Exercise exercise;

  @BeforeEach
  void writeAnExercise() {
    exercise = new Exercise("01-any", root);
    StateFiles.write(
        exercise.folder().resolve("README.md"),
        "# 01: Any\n\nIdea.\n\n## Steps\n\n1. **Do.** It.\n\n## Hints\n\n## What you learnt\n");
    inSolution(PROGRAM, "package a;\n");
    inSolution("src/test/java/a/MaintainersIT.java", "package a;\n");
    StateFiles.write(exercise.folder().resolve(OWN_TEST), "mine");
  }

  @Test
  void withAStepInATestTheAttendeesTestsAreCheckedSavedAndReset() {
    inSolution(TEST, STEP);
    assertThat(exercise.attempt().files()).containsOnlyKeys(OWN_TEST);

    assertThat(reset().resolve(OWN_TEST)).hasContent("mine");

    assertThat(exercise.attempt().files()).containsOnlyKeys(PROGRAM, TEST);
    assertThat(exercise.folder().resolve(TEST)).content().contains("Todo.step(1");
  }

  @Test
  void otherwiseTheyAreLeftAlone() {
    inSolution(PROGRAM, STEP);

    reset();

    assertThat(exercise.attempt().files()).containsOnlyKeys(PROGRAM);
    assertThat(exercise.folder().resolve(OWN_TEST)).hasContent("mine");
  }

  private void inSolution(String file, String text) {
    StateFiles.write(exercise.solutionFolder().resolve(file), text);
  }

  private Path reset() {
    return Reset.of(exercise, new Workspace(root, root.resolve("state"), root)).orElseThrow();
  }
}
