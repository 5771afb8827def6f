package workshop.cli;

import java.util.ArrayList;
import java.util.List;
import workshop.labs.PageListener;

/** Keeps what a page's commands printed, in the form of a console block. */
final class Transcript implements PageListener {
  private final List<String> lines = new ArrayList<>();

  @Override
  public void prose(String markdown) {}

  @Override
  public void pause(String next) {}

  @Override
  public void nextBlock() {
    lines.add("");
  }

  @Override
  public void typed(String line) {
    lines.add(line);
  }

  @Override
  public void printed(List<String> output) {
    lines.addAll(output);
  }

  @Override
  public void note(String text) {
    lines.add("# " + text);
  }

  @Override
  public void summary(List<String> summary) {
    lines.addAll(summary);
  }

  @Override
  public String toString() {
    return String.join("\n", lines) + "\n";
  }
}
