package workshop.labs.page;

import java.util.List;
import java.util.Optional;

/** One piece of a page. */
public sealed interface Part {
  record Prose(String markdown) implements Part {
    public boolean isHeading() {
      return markdown.startsWith("#");
    }

    public boolean isQuestion() {
      return markdown.strip().endsWith("?");
    }
  }

  /** A command and what follows it. With no command, it continues in a terminal that is open. */
  record Step(int line, Optional<String> command, List<Action> actions, Directives directives)
      implements Part {
    public boolean has(Action.Kind kind) {
      return actions.stream().anyMatch(action -> action.kind() == kind);
    }
  }

  record NotRun(int line, String reason, String text) implements Part {
    public long commands() {
      return Math.max(1, text.lines().filter(it -> it.startsWith("$ ")).count());
    }
  }

  /** With {@code appends}, the text goes at the end of what the file has. */
  record SavedFile(String name, String text, boolean appends) implements Part {}

  record Summary(int line, String name, List<String> shown, Directives directives)
      implements Part {}

  record EndOfLab() implements Part {}
}
