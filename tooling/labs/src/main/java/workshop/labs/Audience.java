package workshop.labs;

import java.util.List;

/** Whoever watches a page being played. Text from commands comes as it was printed. */
public interface Audience {
  void prose(String markdown);

  /** Called between prose and the command that it leads to. */
  void pause();

  /** A line that the reader would type, with its prompt. */
  void typed(String line);

  void printed(List<String> lines);

  /** A remark by the player itself. */
  void note(String text);

  void summary(List<String> lines);
}
