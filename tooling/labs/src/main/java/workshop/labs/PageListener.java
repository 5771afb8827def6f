package workshop.labs;

import java.util.List;

/** Is told what happens while a page runs. Text from commands comes as it was printed. */
public interface PageListener {
  void prose(String markdown);

  /** Called between prose and the command that it leads to. */
  void pause();

  /** A line that the reader would type, with its prompt. */
  void typed(String line);

  void printed(List<String> lines);

  /** A remark by the runner itself. */
  void note(String text);

  void summary(List<String> lines);
}
