package workshop.labs;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workshop.labs.page.Action;
import workshop.labs.page.Directives;
import workshop.labs.page.Expected;
import workshop.labs.page.Page;
import workshop.labs.page.Part;
import workshop.labs.summary.Recording;
import workshop.labs.summary.Summaries;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;

/** Runs a page from top to bottom. What goes wrong is thrown as a {@link SetupException}. */
public final class PageRunner {
  private static final int STATUS_AFTER_CTRL_C = 130;
  private static final int LINES_QUOTED = 40;
  private static final int FEW_LINES = 3;
  private static final Wait BETWEEN_REPEATS = new Wait(Duration.ofMillis(300));

  private final Page page;
  private final PageContext context;
  private final PageListener listener;
  private final boolean strict;
  private final Map<String, Terminal> terminals = new HashMap<>();
  private final Recording recording = new Recording();
  private boolean hasRunAnything;

  private PageRunner(Page page, PageContext context, PageListener listener, boolean strict) {
    this.page = page;
    this.context = context;
    this.listener = listener;
    this.strict = strict;
  }

  /** Output may differ from the page's, as the cluster may, except where the page waits for it. */
  public static void show(Page page, PageContext context, PageListener listener) {
    new PageRunner(page, context, listener, false).run();
  }

  /** All output must be as on the page. */
  public static void verify(Page page, PageContext context, PageListener listener) {
    new PageRunner(page, context, listener, true).run();
  }

  private void run() {
    Part previous = new Part.Prose("");
    for (Part part : page.parts()) {
      switch (part) {
        case Part.Prose prose -> {
          if (isQuestion(previous) || (prose.isHeading() && hasRunAnything)) {
            listener.nextBlock();
            listener.pause("go on");
          }
          listener.prose(prose.markdown());
        }
        case Part.Step step -> run(step, previous);
        case Part.SavedFile file -> save(file);
        case Part.NotRun left -> {
          listener.note("Not run (" + left.reason() + "):");
          listener.printed(left.text().lines().toList());
        }
        case Part.Summary summary -> summarise(summary, previous);
        case Part.EndOfLab _ -> {}
      }
      previous = part;
    }
  }

  private static boolean isQuestion(Part part) {
    return part instanceof Part.Prose prose && prose.isQuestion();
  }

  private void save(Part.SavedFile file) {
    String text = context.translation.of(file.text());
    context.isAboutToUse(text);
    Path path = context.folder.resolve(file.name());
    StateFiles.write(path, file.appends() ? StateFiles.read(path) + text : text);
    listener.nextBlock();
    listener.note((file.appends() ? "Added to " : "Saved as ") + file.name() + ":");
    listener.printed(text.lines().toList());
  }

  /** A command is on the screen before it runs, so that the room can predict what it will do. */
  private void run(Part.Step step, Part previous) {
    hasRunAnything = true;
    listener.nextBlock();
    Optional<String> name = step.directives().terminal();
    name.ifPresent(it -> listener.note("In terminal " + it + ":"));
    Optional<String> command =
        step.command()
            .map(context.translation::of)
            .map(text -> context.asTheClusterAllows(text, listener));
    command.ifPresent(context::isAboutToUse);
    command.ifPresent(text -> listener.typed("$ " + context.translation.withPaths(text)));
    boolean followsAtOnce = previous instanceof Part.Step && step.directives().followsAtOnce();
    if (command.isPresent() && !followsAtOnce) {
      listener.pause("run it");
    } else if (isQuestion(previous)
        && step.actions().stream().limit(1).noneMatch(it -> it.kind() == Action.Kind.CTRL_C)) {
      listener.pause("see");
    }
    Terminal terminal;
    if (name.isEmpty() && !step.has(Action.Kind.CTRL_C)) {
      terminal = runToItsEnd(step, command.orElseThrow());
    } else {
      terminal =
          command
              .map(text -> new Terminal(context, text, !isTypedInto(step)))
              .orElseGet(() -> Objects.requireNonNull(terminals.get(name.orElseThrow())));
      name.ifPresent(it -> terminals.put(it, terminal));
      converse(step, terminal);
    }
    step.directives()
        .label()
        .ifPresent(label -> recording.add(label, command.orElse(""), terminal.output()));
  }

  private Terminal runToItsEnd(Part.Step step, String command) {
    List<String> shown = linesOf(step, Action.Kind.EXPECT);
    Expected expected = expecting(step.directives(), shown);
    List<String> input = linesOf(step, Action.Kind.TYPE);
    input.forEach(line -> listener.typed(">" + line));
    Instant deadline = Instant.now().plus(step.directives().within());
    for (int run = 1; ; run++) {
      Terminal terminal = new Terminal(context, command, false);
      input.forEach(terminal::type);
      terminal.endInput();
      awaitEnd(step, terminal);
      if (terminal.status() == STATUS_AFTER_CTRL_C) {
        throw new CancellationException();
      }
      boolean rightStatus = terminal.status() == step.directives().status();
      boolean repeats = step.directives().repeats();
      if (rightStatus && (!(strict || repeats) || expected.isAllOf(terminal.output()))) {
        showOutput(terminal.output());
        return terminal;
      }
      if (!repeats || Instant.now().isAfter(deadline)) {
        throw failure(
            step.line(),
            rightStatus
                ? "The output is not what the page shows."
                : "The command ended with status " + terminal.status() + ".",
            shown,
            terminal.output());
      }
      if (run == 1) {
        listener.note("Not yet. Repeating the command until it shows the effect.");
      }
      BETWEEN_REPEATS.until(() -> false);
    }
  }

  private void converse(Part.Step step, Terminal terminal) {
    boolean stopped = false;
    for (Action action : step.actions()) {
      switch (action.kind()) {
        case TYPE ->
            action.lines().stream()
                .map(context.translation::of)
                .forEach(line -> {
                  listener.typed(">" + line);
                  terminal.type(line);
                });
        case EXPECT -> {
          if (!stopped) {
            awaitOutput(step, terminal, action.lines());
          } else if (strict) {
            awaitOutput(
                step, terminal, Stream.concat(Stream.of("..."), action.lines().stream()).toList());
          }
        }
        case CTRL_C -> {
          listener.pause("send Ctrl-C");
          listener.typed("^C");
          terminal.endInput();
          awaitEnd(step, terminal);
          stopped = true;
          if (terminal.status() != STATUS_AFTER_CTRL_C
              && terminal.status() != step.directives().status()) {
            throw failure(
                step.line(),
                "The command ended with status " + terminal.status() + ".",
                List.of(),
                terminal.output());
          }
        }
      }
    }
    if (stopped) {
      showOutput(terminal.see(terminal.unseen().size()));
    }
  }

  private void awaitOutput(Part.Step step, Terminal terminal, List<String> shown) {
    Expected expected = expecting(step.directives(), shown);
    new Wait(step.directives().within())
        .until(
            () -> terminal.hasEnded() || expected.lengthAtStartOf(terminal.unseen()).isPresent());
    int length =
        expected
            .lengthAtStartOf(terminal.unseen())
            .orElseThrow(() ->
                failure(
                    step.line(),
                    "The output that the page shows did not come.",
                    shown,
                    terminal.unseen()));
    showOutput(terminal.see(length));
  }

  private void awaitEnd(Part.Step step, Terminal terminal) {
    Duration limit = step.directives().within();
    if (!new Wait(limit).until(terminal::hasEnded)) {
      throw failure(
          step.line(),
          "The command did not end in " + limit.toSeconds() + " s.",
          List.of(),
          terminal.output());
    }
    context.cleanup.stopIfClosed();
  }

  /** A test keeps all of it, for pasting into the page. */
  private void showOutput(List<String> output) {
    List<String> shown = strict ? output : page.visiblePartOf(output);
    listener.printed(shown);
    if (output.size() - shown.size() > FEW_LINES) {
      listener.note("(" + (output.size() - shown.size()) + " other lines are not shown)");
    }
  }

  private void summarise(Part.Summary summary, Part previous) {
    if (isQuestion(previous)) {
      listener.nextBlock();
      listener.pause("see");
    }
    List<String> lines = Summaries.of(summary.name(), recording);
    listener.summary(lines);
    if (strict
        && !expecting(summary.directives(), summary.shown())
            .isAllOf(lines.stream().filter(line -> !line.isBlank()).toList())) {
      throw failure(
          summary.line(), "The summary is not what the page shows.", summary.shown(), lines);
    }
  }

  /** Looks ahead, as a terminal may be typed into only in a later block. */
  private boolean isTypedInto(Part.Step start) {
    List<Part.Step> steps = page.all(Part.Step.class);
    return start.has(Action.Kind.TYPE)
        || steps.stream()
            .filter(step ->
                step.line() > start.line()
                    && step.directives().terminal().equals(start.directives().terminal()))
            .takeWhile(step -> step.command().isEmpty())
            .anyMatch(step -> step.has(Action.Kind.TYPE));
  }

  private List<String> linesOf(Part.Step step, Action.Kind kind) {
    return step.actions().stream()
        .filter(action -> action.kind() == kind)
        .flatMap(action -> action.lines().stream())
        .map(line -> kind == Action.Kind.TYPE ? context.translation.of(line) : line)
        .toList();
  }

  private Expected expecting(Directives directives, List<String> shown) {
    return directives.expecting(shown.stream().map(context.translation::of).toList());
  }

  private SetupException failure(int line, String what, List<String> shown, List<String> printed) {
    context.cleanup.stopIfClosed();
    return new SetupException(
        TerminalText.printable(
            page.name()
                + ":"
                + line
                + ": "
                + what
                + quote("The page shows:", shown)
                + quote("It printed:", printed)),
        strict
            ? "Fix the page or the product."
            : "Run the lab again. If it fails again, run: ./workshop doctor");
  }

  private static String quote(String title, List<String> lines) {
    return lines.isEmpty()
        ? ""
        : lines.stream()
            .limit(LINES_QUOTED)
            .collect(Collectors.joining("\n  ", "\n" + title + "\n  ", ""));
  }
}
