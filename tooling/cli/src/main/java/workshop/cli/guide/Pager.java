package workshop.cli.guide;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;

/** Shows text of any length, a window at a time. */
record Pager(Screen screen) {
  private static final int TAB_WIDTH = 4;
  private static final int FOOTER_ROWS = 2;

  /** Returns the key that ended it. */
  int show(List<String> lines) {
    List<String> rows = rowsOf(lines, screen.width());
    int top = 0;
    while (true) {
      int page = Math.max(1, screen.height() - FOOTER_ROWS);
      int lastTop = Math.max(0, rows.size() - page);
      top = Math.max(0, Math.min(top, lastTop));
      int bottom = Math.min(rows.size(), top + page);
      List<String> window = new ArrayList<>(rows.subList(top, bottom));
      window.add("");
      window.add(
          lastTop == 0
              ? "Press any key to go back."
              : "%s-%s of %s   arrows scroll  Space more  b back  e end  q close"
                  .formatted(top + 1, bottom, rows.size()));
      screen.show(window);

      int key = screen.awaitKey();
      if (lastTop == 0) {
        return key;
      }
      switch (key) {
        case Screen.UP, 'k' -> top--;
        case Screen.DOWN, 'j', '\r', '\n' -> top++;
        case Screen.PAGE_UP, 'b' -> top -= page;
        case Screen.PAGE_DOWN, ' ' -> top += page;
        case 'e' -> top = lastTop;
        default -> {
          return key;
        }
      }
    }
  }

  /** Each is one row in the window, so that a long line hides nothing. */
  static List<String> rowsOf(List<String> lines, int width) {
    List<String> rows = new ArrayList<>();
    for (String line : lines) {
      AttributedString.fromAnsi(line, TAB_WIDTH)
          .columnSplitLength(width)
          .forEach(row -> rows.add(row.toAnsi()));
    }
    return rows;
  }
}
