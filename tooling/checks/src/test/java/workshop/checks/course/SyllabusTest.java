package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

class SyllabusTest {
  private record Incident(String name, String title, List<String> checkSources) implements Lesson {}

  private static final Path ROOT = Workspace.current().root();
  private static final Lesson PILL = new Incident("poison-pill", "Lag", List.of());
  private static final List<Lesson> ALL =
      Stream.<Lesson>concat(Course.in(ROOT).exercises().stream(), Stream.of(PILL)).toList();

  @Property(seed = "18", tries = 100)
  void everyWayToSaveAListGivesTheSameCourse(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<Lesson> wanted = new ArrayList<>(ALL);
    Collections.shuffle(wanted, random);
    wanted = wanted.subList(0, 1 + random.nextInt(wanted.size()));
    StringBuilder text = new StringBuilder(oneOf(random, "", "\uFEFF"));
    String end = oneOf(random, "\n", "\r\n");
    for (Lesson lesson : wanted) {
      String name = lesson.name();
      String number = lesson instanceof Exercise exercise ? exercise.number() : name;
      text.append(oneOf(random, "", end, " \t" + end, "# 99 is no exercise" + end))
          .append(oneOf(random, "", "  ", "\u00A0"))
          .append(
              oneOf(
                  random,
                  name,
                  name.toUpperCase(Locale.ROOT),
                  name.replace('-', ' '),
                  number,
                  number.replaceFirst("^0", ""),
                  lesson.equals(PILL) ? "incident " + name : "exercises/" + name + "/"))
          .append(oneOf(random, "", " ", "\t# after lunch"))
          .append(end);
    }
    assertThat(read(text.toString()).path()).isEqualTo(wanted);
  }

  @Test
  void aFaultIsRefusedWithItsLine() {
    assertThatThrownBy(() -> read("# Monday\r\n01\r\n\r\npoison-pil\r\n"))
        .hasMessageContainingAll("course.txt, line 4", "\"poison-pil\"");
    assertThatThrownBy(() -> read("1\n2\n01\n")).hasMessageContainingAll("line 3", "line 1");
    assertThatThrownBy(() -> read("# nothing yet\n")).hasMessageContaining("names no exercise");
    assertThatThrownBy(() -> read("#".repeat(70_000))).hasMessageContaining("over 64 kB");
    assertThatThrownBy(() -> Syllabus.ofAll(ALL).narrowedFor(ROOT, Optional.of("no-day")))
        .hasMessageContainingAll("WORKSHOP_COURSE", "no-day");
  }

  @Test
  void progressFollowsTheListAndItsIncidents(@TempDir Path state) throws IOException {
    List<? extends Lesson> path = read("5\npoison-pill\n2").path();
    Progress progress = new Progress(state);
    assertThat(progress.current(path).name()).startsWith("05-");
    assertThat(progress.nextAfter(path.getFirst(), path).orElseThrow()).isEqualTo(PILL);
    assertThat(progress.nextAfter(ALL.getFirst(), path).orElseThrow()).isEqualTo(path.getFirst());
    progress.moveTo(PILL);
    progress.markSolved(PILL.name());
    assertThat(progress.current(path).name()).startsWith("02-");
  }

  private static Syllabus read(String text) throws IOException {
    Path folder = Files.createTempDirectory("course");
    try {
      Files.writeString(folder.resolve("course.txt"), text);
      return Syllabus.ofAll(ALL).narrowedFor(folder, Optional.empty());
    } finally {
      StateFiles.delete(folder);
    }
  }

  private static String oneOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
