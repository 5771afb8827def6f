package workshop.checks.course;

import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** Lays text out for a terminal or a comment. */
public final class Prose {
  private Prose() {}

  /** Breaks at spaces. A word that is longer than the width gets a line of its own. */
  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (String word : text.strip().split("\\s+", -1)) {
      if (!line.isEmpty() && line.length() + 1 + word.length() > width) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(line.isEmpty() ? "" : " ").append(word);
    }
    lines.add(line.toString());
    return lines;
  }

  /** The first line starts with the label, and the others are indented to match. */
  public static List<String> labelled(String label, String text, int width) {
    List<String> lines = new ArrayList<>();
    for (String line : wrap(text, width - label.length())) {
      lines.add((lines.isEmpty() ? label : " ".repeat(label.length())) + line);
    }
    return lines;
  }

  /** Markdown as plain lines: paragraphs wrapped, code indented and left as it is. */
  public static List<String> fromMarkdown(String markdown, int width) {
    List<String> lines = new ArrayList<>();
    Node document = Parser.builder().build().parse(markdown);
    document.accept(
        new AbstractVisitor() {
          @Override
          public void visit(Code code) {
            // The renderer would put it in quotation marks.
            code.insertAfter(new Text(code.getLiteral()));
            code.unlink();
          }
        });
    TextContentRenderer plain = TextContentRenderer.builder().build();
    for (Node block = document.getFirstChild(); block != null; block = block.getNext()) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      if (block instanceof FencedCodeBlock code) {
        lines.addAll(code.getLiteral().lines().toList());
      } else {
        lines.addAll(wrap(plain.render(block), width));
      }
    }
    return lines;
  }
}
