package workshop.checks.catalogue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.workspace.StateFiles;

/**
 * A program made by editing a solution. docs/instructors/testing-a-check.md has the format.
 *
 * @param diagnosis words that the verdict must contain; none for a correct program
 */
public record Entry(Kind kind, String title, String diagnosis, Sources sources) {
  public enum Kind {
    MISTAKE,
    RUNAWAY,
    CORRECT
  }

  private static final String IMPORTS =
      Stream.of(
              "java.time",
              "java.util",
              "java.util.concurrent",
              "java.util.concurrent.atomic",
              "org.apache.kafka.clients.consumer",
              "org.apache.kafka.clients.producer",
              "org.apache.kafka.common",
              "org.apache.kafka.common.serialization")
          .map(name -> " import " + name + ".*;")
          .collect(Collectors.joining());

  public static List<Entry> of(Exercise exercise) {
    Path file = exercise.solutionFolder().resolve("catalogue.md");
    List<Entry> entries = new ArrayList<>();
    Node document = Parser.builder().build().parse(StateFiles.read(file));
    for (Node node = document.getFirstChild(); node != null; node = node.getNext()) {
      if (node instanceof Heading heading && heading.getLevel() == 2) {
        entries.add(startingAt(heading, exercise.solution()));
      }
    }
    return entries;
  }

  private static Entry startingAt(Heading heading, Sources solution) {
    String diagnosis = "";
    Sources edited = solution;
    for (Node node = heading.getNext();
        node != null && !(node instanceof Heading);
        node = node.getNext()) {
      if (node instanceof BlockQuote quote) {
        diagnosis = text(quote.getFirstChild());
      } else if (node instanceof FencedCodeBlock block) {
        edited = new Edit(block.getInfo(), block.getLiteral()).applyTo(edited);
      }
    }
    for (var file : edited.files().entrySet()) {
      if (Sources.isJava(file.getKey())
          && !file.getValue().equals(solution.files().get(file.getKey()))) {
        edited =
            edited.with(file.getKey(), file.getValue().replaceFirst("package .*;", "$0" + IMPORTS));
      }
    }
    String[] name = text(heading).split(": ", 2);
    return new Entry(Kind.valueOf(name[0].toUpperCase(Locale.ROOT)), name[1], diagnosis, edited);
  }

  private static String text(Node node) {
    return TextContentRenderer.builder().build().render(node).replaceAll("\\s+", " ").strip();
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT) + ": " + title;
  }
}
