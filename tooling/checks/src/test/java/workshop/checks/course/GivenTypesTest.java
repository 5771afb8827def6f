package workshop.checks.course;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import workshop.workspace.Workspace;

class GivenTypesTest {
  @Test
  void eachDeclarationThatAReadmeShowsIsInTheSource() throws IOException {
    Path root = Workspace.current().root();
    StringBuilder source = new StringBuilder();
    for (String folder : List.of("proposed-solutions", "tooling/support/src/main")) {
      try (Stream<Path> files = Files.walk(root.resolve(folder))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          source.append(tokens(Files.readString(file)));
        }
      }
    }

    assertThat(Course.in(root).exercises().stream().flatMap(GivenTypesTest::declarations))
        .isNotEmpty()
        .filteredOn(declaration -> source.indexOf(tokens(declaration)) < 0)
        .as("declarations under \"## Given\" in a README that no Java file has")
        .isEmpty();
  }

  /** An indented line continues the declaration above it. */
  private static Stream<String> declarations(Exercise exercise) {
    return Stream.of(exercise.task().given().split("```(java)?", -1))
        .skip(1)
        .limit(1)
        .flatMap(block -> Stream.of(block.strip().split("\n(?! )", -1)))
        .filter(declaration -> !tokens(declaration).isBlank());
  }

  private static String tokens(String java) {
    return JavaTokens.of(java).orElseThrow().stream().collect(joining(" ", " ", " "));
  }
}
