package workshop.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.support.SetupException;
import workshop.support.TopicSpec;

class CourseTopicsTest {
  @TempDir Path root;

  @Property(seed = "1", tries = 50)
  void spacesCommentsAndLineEndsChangeNothing(
      @ForAll @Chars({' ', '\t'}) @StringLength(max = 3) String space,
      @ForAll @IntRange(min = 1, max = 9999) int partitions,
      @ForAll boolean fromNotepad)
      throws IOException {
    root = Files.createTempDirectory("topics");
    String text = "# Mine\n\n_users _" + partitions + " cleanup.policy_=_compact,_delete_# Why\n";
    text = text.replace("_", space);
    Path folder = write("01-a", fromNotepad ? "\uFEFF" + text.replace("\n", "\r\n") : text);

    assertThat(new CourseTopics(root).listedIn(folder))
        .containsExactly(
            new TopicSpec("users", partitions, Map.of("cleanup.policy", "compact,delete")));
    StateFiles.delete(root);
  }

  @Test
  void aBareNameTakesAnotherDefinitionWhateverElseIsWrongThere() {
    write("01-a", "broken many\nusers 3");

    assertThat(new CourseTopics(root).listedIn(write("02-b", "orders 1\nusers")))
        .containsExactly(new TopicSpec("orders", 1), new TopicSpec("users", 3));
  }

  @Test
  void aSecondDefinitionIsRefused() {
    write("01-a", "users 3");
    write("02-b", "users 6");

    assertThatThrownBy(() -> new CourseTopics(root).named("users"))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("01-a", "02-b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"users", "users 0", "users three", "users 3 compact", "us/ers 3"})
  void aBadLineIsNamed(String line) {
    Path folder = write("01-a", line);

    assertThatThrownBy(() -> new CourseTopics(root).listedIn(folder))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("topics.txt", line);
  }

  private Path write(String exercise, String text) {
    Path folder = root.resolve("proposed-solutions").resolve(exercise);
    StateFiles.write(folder.resolve("topics.txt"), text);
    return folder;
  }
}
