package workshop.labs;

import java.util.List;

/** Is told what happens while a page runs. Text from commands comes as it was printed. */
public interface PageListener {
  void prose(String markdown);

  void nextBlock();

  /** Lets the presenter speak. The words say what comes next, such as "run it". */
  void pause(String next);

  /** A line that the reader would type, with its prompt. */
  void typed(String line);

  void printed(List<String> lines);

  /** A remark by the runner itself. */
  void note(String text);

  void summary(List<String> lines);
}
