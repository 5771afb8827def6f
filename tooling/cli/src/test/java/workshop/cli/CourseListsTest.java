package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import workshop.checks.course.Course;
import workshop.checks.course.Lesson;
import workshop.checks.course.Progress;
import workshop.checks.course.Syllabus;
import workshop.checks.verdict.Style;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** The shipped lists have what the instructors' timetables give attendees to do, in that order. */
class CourseListsTest {
  private final Workspace workspace = Workspace.current();

  @ParameterizedTest
  @CsvSource({
    "half-day, Half a day",
    "one-day, A full day",
    "two-day, A full day|A second day",
    "on-call, A third day",
    "at-work, A fourth day"
  })
  void aListMatchesItsTimetable(String list, String headings) {
    String page = StateFiles.read(workspace.root().resolve("docs/instructors/README.md"));
    Syllabus all =
        new CommandContext(
                workspace,
                Course.in(workspace.root()),
                new Progress(workspace.state()),
                Style.PLAIN)
            .syllabus();
    List<Lesson> scheduled =
        Stream.of(page.split("\n## "))
            .filter(section -> section.matches("(?s)(" + headings + ").*"))
            .flatMap(String::lines)
            .filter(line -> line.matches("\\| \\d\\d:.*") && !line.contains("homework"))
            .flatMap(row ->
                Pattern.compile("(?<=[ `])(\\d\\d|[a-z-]+(?=`))(?![:.\\d])").matcher(row).results())
            .flatMap(word -> all.lessons().stream().filter(it -> Course.isCalled(it, word.group())))
            .toList();
    assertThat(all.narrowedFor(workspace.root(), Optional.of(list)).lessons()).isEqualTo(scheduled);
  }
}
