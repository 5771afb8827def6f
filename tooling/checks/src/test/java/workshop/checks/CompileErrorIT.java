package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;

class CompileErrorIT {
  private static final String FILE = "src/main/java/workshop/serialization/Extra.java";
  private static final Exercise EXERCISE = SharedExaminer.COURSE.find("06");

  @Test
  void aCompileErrorShowsFileLineAndCaret() {
    Sources broken = EXERCISE.solution().with(FILE, "class Extra {\n\tint count = missing;\n}\n");

    assertThat(SharedExaminer.get().judge(EXERCISE, broken).toString().lines())
        .contains("  | Extra.java:2: cannot find symbol")
        .containsSequence("  |   int count = missing;", "  |               ^");
  }

  @Test
  void aMissingLibraryIsToBeAddedToThePom() {
    Sources broken = EXERCISE.solution().with(FILE, "import com.google.gson.Gson;\n");

    assertThat(SharedExaminer.get().judge(EXERCISE, broken).toString())
        .contains("add the library to the exercise's pom.xml.");
  }

  @Test
  void anExceptionShowsOnlyTheAttendeesLines() {
    String main = "src/main/java/workshop/serialization/UsersPublisher.java";
    Sources throwing =
        EXERCISE
            .solution()
            .with(
                main,
                """
                package workshop.serialization;
                class UsersPublisher {
                  public static void main(String[] args) {
                    new org.apache.kafka.clients.producer.KafkaProducer<>(java.util.Map.of("acks", "\u001b[2J"));
                  }
                }
                """);

    assertThat(SharedExaminer.get().judge(EXERCISE, throwing).toString())
        .contains("ConfigException: ", "  |   at UsersPublisher.java:4")
        .doesNotContain("ConfigDef.java", "\u001b");
  }
}
