package workshop.cli.guide;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import workshop.checks.course.Exercise;
import workshop.cli.Pages;

/** The list of exercises, from which the attendee can go to any. */
record ExercisePicker(Pages pages, Screen screen) {
  private static final int LINES_BELOW = 2;

  Optional<Exercise> pick(Exercise current) {
    List<Exercise> exercises = pages.context().course().exercises();
    List<String> rows = exercises.stream().map(pages::listed).toList();
    int at = exercises.indexOf(current);
    int typed = 0;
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
        return Optional.of(exercises.get(at));
      } else if (key == 'q' || key == 'l' || key == Screen.ESCAPE || key == Screen.CTRL_C) {
        return Optional.empty();
      } else if (key == Screen.UP || key == 'k') {
        at = Math.max(0, at - 1);
      } else if (key == Screen.DOWN || key == 'j') {
        at = Math.min(rows.size() - 1, at + 1);
      } else if (key >= '0' && key <= '9') {
        // A second digit extends the number, if there is such an exercise.
        int digit = key - '0';
        typed = typed * 10 + digit <= rows.size() ? typed * 10 + digit : digit;
        at = Math.max(0, Math.min(rows.size(), typed) - 1);
      }
    }
  }
}
