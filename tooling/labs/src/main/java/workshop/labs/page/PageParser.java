package workshop.labs.page;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import workshop.support.SetupException;
import workshop.support.ShellWords;
import workshop.support.TerminalText;

/** Turns Markdown into a {@link Page}, or says which line breaks the format. */
final class PageParser {
  private static final Pattern COMMENT =
      Pattern.compile("<!--\\s*([^:]*?)\\s*(?::\\s*(.*?)\\s*)?-->");
  private static final Pattern HANDS_ON =
      Pattern.compile("(?i)^(#.*|\\*\\*)(hands[ -]on|expected output)");
  private static final Set<String> SHELLS =
      Set.of("", "sh", "bash", "zsh", "shell", "shell-session", "powershell", "pwsh");
  private static final int OUTSIDE = 0;
  private static final int UNDER_ANY_HEADING = 7;

  private final String name;
  private final List<String> source;
  private final List<Part> parts = new ArrayList<>();
  private final List<String> owns = new ArrayList<>();
  private final List<String> ports = new ArrayList<>();
  private final List<String> needs = new ArrayList<>();
  private final List<Pattern> hidden = new ArrayList<>();
  private final Set<String> openTerminals = new HashSet<>();
  private ClusterKind cluster = ClusterKind.ANY;
  private Directives pending = new Directives();
  private Optional<String> unknownComment = Optional.empty();
  private int handsOnLevel = OUTSIDE;
  private int line = 1;

  PageParser(String name, String markdown) {
    this.name = name;
    this.source = markdown.replaceFirst("^\uFEFF", "").lines().toList();
  }

  Page page() {
    try {
      readChildren(
          Parser.builder()
              .includeSourceSpans(IncludeSourceSpans.BLOCKS)
              .build()
              .parse(String.join("\n", source)));
      requireNothingPending();
    } catch (IllegalArgumentException | SetupException e) {
      throw new SetupException(
          TerminalText.printable(name + ":" + line + ": " + e.getMessage()),
          "The format is in docs/instructors/writing-pages.md.");
    }
    return new Page(name, cluster, owns, ports, needs, hidden, parts);
  }

  private void readChildren(Node parent) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      if (!node.getSourceSpans().isEmpty()) {
        line = node.getSourceSpans().get(0).getLineIndex() + 1;
      }
      switch (node) {
        case HtmlBlock html -> readComment(html.getLiteral().strip());
        case FencedCodeBlock code ->
            readBlock(code.getInfo().strip().toLowerCase(Locale.ROOT), code.getLiteral());
        case IndentedCodeBlock code -> readBlock("", code.getLiteral());
        case Heading _, Paragraph _ -> readProse(node);
        default -> readChildren(node);
      }
    }
  }

  private void readProse(Node node) {
    requireNothingPending();
    unknownComment = Optional.empty();
    String text =
        node.getSourceSpans().stream()
            .map(span -> source.get(span.getLineIndex()).substring(span.getColumnIndex()).strip())
            .collect(Collectors.joining("\n"));
    int level = node instanceof Heading heading ? heading.getLevel() : UNDER_ANY_HEADING;
    if (node instanceof Heading && level <= handsOnLevel) {
      handsOnLevel = OUTSIDE;
    }
    if (handsOnLevel == OUTSIDE && HANDS_ON.matcher(text).find()) {
      handsOnLevel = level;
    }
    parts.add(new Part.Prose(text));
  }

  private void readComment(String html) {
    Matcher comment = COMMENT.matcher(html);
    if (!comment.matches()) {
      return;
    }
    String directive = comment.group(1).toLowerCase(Locale.ROOT);
    String value = Objects.requireNonNullElse(comment.group(2), "");
    switch (directive) {
      case "cluster" -> cluster = ClusterKind.named(value);
      case "owns" -> owns.addAll(ShellWords.split(value));
      case "needs" -> needs.addAll(ShellWords.split(value));
      case "hide" -> hidden.add(Pattern.compile(value));
      case "ports" -> {
        require(value.matches("[0-9]{4,5}( [0-9]{4,5}){0,9}"), "Name one to ten ports.");
        ports.addAll(ShellWords.split(value));
      }
      case "end of lab" -> parts.add(new Part.EndOfLab());
      default -> {
        if (Directives.isKnown(directive)) {
          pending.add(directive, value);
        } else {
          unknownComment = Optional.of(directive);
        }
      }
    }
  }

  private void readBlock(String language, String text) {
    if (pending.get("not run").isPresent()) {
      parts.add(new Part.NotRun(line, pending.get("not run").get(), text));
    } else if (pending.get("file").isPresent()) {
      parts.add(new Part.SavedFile(pending.get("file").get(), text, false));
    } else if (pending.get("append").isPresent()) {
      parts.add(new Part.SavedFile(pending.get("append").get(), text, true));
    } else if (pending.get("summary").isPresent()) {
      parts.add(
          new Part.Summary(line, pending.get("summary").get(), text.lines().toList(), pending));
    } else if (language.equals("console")) {
      require(
          unknownComment.isEmpty(), "There is no directive \"" + unknownComment.orElse("") + "\".");
      readSteps(text.lines().toList());
    } else {
      requireNothingPending();
      require(
          handsOnLevel == OUTSIDE || !(SHELLS.contains(language) || text.startsWith("$ ")),
          "A command in this section must be in a console block, or be marked \"not run\".");
    }
    pending = new Directives();
    unknownComment = Optional.empty();
  }

  private void readSteps(List<String> lines) {
    int first = line + 1;
    int at = 0;
    while (at < lines.size()) {
      line = first + at;
      Optional<String> command = Optional.empty();
      if (lines.get(at).startsWith("$ ")) {
        StringBuilder text = new StringBuilder(lines.get(at++).substring(2).strip());
        while (text.toString().endsWith("\\") && at < lines.size()) {
          text.append('\n').append(lines.get(at++).stripTrailing());
        }
        command = Optional.of(text.toString());
      }
      int start = at;
      while (at < lines.size() && !lines.get(at).startsWith("$ ")) {
        at++;
      }
      add(new Part.Step(line, command, Action.of(lines.subList(start, at)), pending));
    }
  }

  private void add(Part.Step step) {
    step.command().ifPresent(CommandLine::parse);
    boolean stops = step.has(Action.Kind.CTRL_C);
    require(
        !pending.repeats() || (pending.terminal().isEmpty() && !stops),
        "A command that repeats must end by itself.");
    boolean open = pending.terminal().filter(openTerminals::contains).isPresent();
    require(
        open || step.command().isPresent(),
        "A block starts with \"$ \", unless it goes on in a terminal that is open.");
    require(
        !open || step.command().isEmpty(),
        "This terminal is busy. Stop its command with ^C first.");
    pending.terminal().ifPresent(stops ? openTerminals::remove : openTerminals::add);
    parts.add(step);
  }

  private void requireNothingPending() {
    require(pending.isEmpty(), "The directives above must be followed by a console block.");
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
