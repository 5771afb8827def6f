package workshop.labs.page;

import java.util.ArrayList;
import java.util.List;

/** Lines in a row, under a command, that are all of one kind. */
public record Action(Kind kind, List<String> lines) {
  public enum Kind {
    TYPE,
    CTRL_C,
    EXPECT
  }

  static List<Action> of(List<String> lines) {
    List<Action> actions = new ArrayList<>();
    for (String line : lines) {
      if (line.isBlank()) {
        continue;
      }
      Kind kind =
          line.startsWith(">") ? Kind.TYPE : line.strip().equals("^C") ? Kind.CTRL_C : Kind.EXPECT;
      if (actions.isEmpty() || actions.getLast().kind != kind) {
        actions.add(new Action(kind, new ArrayList<>()));
      }
      actions.getLast().lines.add(kind == Kind.TYPE ? line.substring(1) : line);
    }
    return actions;
  }
}
