package workshop.cli.guide;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import workshop.checks.course.Course;
import workshop.checks.course.Lesson;
import workshop.cli.Pages;

/** The list of lessons, from which the attendee can go to any. */
record LessonPicker(Pages pages, Screen screen) {
  private static final int LINES_BELOW = 2;

  Optional<Lesson> pick(Lesson current) {
    List<? extends Lesson> lessons = pages.context().syllabus().path();
    List<String> rows = lessons.stream().map(pages::listed).toList();
    int at = Math.max(0, lessons.indexOf(current));
    String typed = "";
    while (true) {
      List<String> lines = new ArrayList<>();
      int shown = Math.clamp(screen.height() - LINES_BELOW, 1, rows.size());
      int first = Math.clamp(at - shown / 2, 0, rows.size() - shown);
      for (int row = first; row < first + shown; row++) {
        lines.add((row == at ? "> " : "  ") + rows.get(row));
      }
      lines.add(
          shown < rows.size()
              ? "  (%d to %d of %d)".formatted(first + 1, first + shown, rows.size())
              : "");
      lines.add("Choose with the arrows or a number, then Enter. q goes back.");
      screen.show(lines);

      int key = screen.awaitKey();
      if (key == '\r' || key == '\n') {
        return Optional.of(lessons.get(at));
      } else if (key == 'q' || key == 'l' || key == Screen.ESCAPE || key == Screen.CTRL_C) {
        return Optional.empty();
      } else if (key == Screen.UP || key == 'k') {
        at = Math.max(0, at - 1);
      } else if (key == Screen.DOWN || key == 'j') {
        at = Math.min(rows.size() - 1, at + 1);
      } else if (key >= '0' && key <= '9') {
        // A second digit extends the number, if there is such an exercise.
        String longer = typed + (char) key;
        typed = rowOf(longer, lessons).isPresent() ? longer : Character.toString(key);
        at = rowOf(typed, lessons).orElse(at);
      }
    }
  }

  private static OptionalInt rowOf(String number, List<? extends Lesson> lessons) {
    return IntStream.range(0, lessons.size())
        .filter(row -> Course.isCalled(lessons.get(row), number))
        .findFirst();
  }
}
