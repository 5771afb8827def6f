package workshop.checks.course;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import workshop.checks.verdict.Style;

/** Lays text out for a terminal or a comment. */
public final class Prose {
  private static final Pattern CODE = Pattern.compile("`[^`]*+`");
  private static final Pattern WORD_OR_CODE = Pattern.compile("(?:" + CODE + "|\\S)++");

  private Prose() {}

  /**
   * Breaks at spaces, but not inside code in backticks that fits on one line. A word that is longer
   * than the width gets a line of its own.
   */
  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (String word : words(text, width)) {
      if (!line.isEmpty() && line.length() + 1 + word.length() > width) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(word);
    }
    lines.add(line.toString());
    return lines;
  }

  private static List<String> words(String text, int width) {
    return WORD_OR_CODE
        .matcher(text.replaceAll("\\s+", " "))
        .results()
        .map(MatchResult::group)
        .flatMap(word -> word.length() <= width ? Stream.of(word) : Stream.of(word.split(" ", -1)))
        .toList();
  }

  /** The first line starts with the label, and the others are indented to match. */
  public static List<String> labelled(String label, String text, int width) {
    return labelled(label, wrap(text, width - label.length()));
  }

  public static List<String> labelled(String label, List<String> text) {
    List<String> lines = new ArrayList<>();
    for (String line : text) {
      lines.add((lines.isEmpty() ? label : " ".repeat(label.length())) + line);
    }
    return lines;
  }

  /**
   * Markdown as lines. Paragraphs are wrapped, and code blocks are left as they are. Inline code
   * keeps its backticks, so that it can be recognised without colour too.
   */
  public static List<String> fromMarkdown(String markdown, int width, Style style) {
    List<String> lines = new ArrayList<>();
    Node document = Parser.builder().build().parse(markdown);
    document.accept(
        new AbstractVisitor() {
          @Override
          public void visit(Code code) {
            // The renderer would put it in quotation marks.
            code.insertAfter(new Text("`" + code.getLiteral() + "`"));
            code.unlink();
          }
        });
    TextContentRenderer plain = TextContentRenderer.builder().build();
    for (Node block = document.getFirstChild(); block != null; block = block.getNext()) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      if (block instanceof FencedCodeBlock code) {
        lines.addAll(code.getLiteral().lines().map(style::code).toList());
      } else {
        lines.addAll(withColouredCode(wrap(plain.render(block), width), style));
      }
    }
    return lines;
  }

  /** Each line is coloured separately, because a pager may show it without the line before. */
  private static List<String> withColouredCode(List<String> lines, Style style) {
    return CODE.matcher(String.join("\n", lines))
        .replaceAll(code ->
            Matcher.quoteReplacement(code.group().lines().map(style::code).collect(joining("\n"))))
        .lines()
        .toList();
  }
}
