package workshop.cli;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws a captured terminal window as SVG, for the README. */
final class TerminalPicture {
  private static final Pattern COLOUR_OR_TEXT = Pattern.compile("\u001b\\[([0-9;]*)m|([^\u001b]+)");
  private static final Map<String, String> LOOKS =
      Map.of(
          "1", "font-weight='bold' fill='#ffffff'",
          "2", "fill='#8b949e'",
          "31", "fill='#ff7b72'",
          "32", "fill='#56d364'",
          "33", "fill='#e3b341'",
          "36", "fill='#79c0ff'");
  private static final int LINE_HEIGHT = 19;

  private TerminalPicture() {}

  static String of(String screen) {
    List<String> lines = screen.stripTrailing().lines().toList();
    StringBuilder svg = new StringBuilder();
    svg.append(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='%d' xml:space='preserve'"
            .formatted((lines.size() + 2) * LINE_HEIGHT));
    svg.append(
        " font-family='Menlo, Consolas, DejaVu Sans Mono, monospace' font-size='14' fill='#d0d7de'>\n");
    svg.append("<rect width='100%' height='100%' rx='8' fill='#161b22'/>\n");
    String look = "";
    for (int row = 0; row < lines.size(); row++) {
      svg.append(
          "<text x='20' y='%d' style='white-space:pre'>".formatted((row + 1) * LINE_HEIGHT + 14));
      for (Matcher part = COLOUR_OR_TEXT.matcher(lines.get(row)); part.find(); ) {
        if (part.group(1) != null) {
          for (String code : part.group(1).split(";", -1)) {
            // 39 ends a colour and 0 ends everything.
            boolean ends = code.equals("0") || (code.equals("39") && look.startsWith("3"));
            look = ends ? "" : LOOKS.containsKey(code) ? code : look;
          }
        } else {
          svg.append(
              "<tspan "
                  + LOOKS.getOrDefault(look, "")
                  + ">"
                  + part.group(2).replace("&", "&amp;").replace("<", "&lt;")
                  + "</tspan>");
        }
      }
      svg.append("</text>\n");
    }
    return svg.append("</svg>\n").toString();
  }
}
