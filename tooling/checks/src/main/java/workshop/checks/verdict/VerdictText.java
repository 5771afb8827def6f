package workshop.checks.verdict;

import java.util.ArrayList;
import java.util.List;
import workshop.checks.course.Prose;
import workshop.support.TerminalText;

/** Lays a verdict out: a line for each behaviour, then the diagnosis. */
public record VerdictText(Style style, int width) {
  public List<String> lines(Verdict verdict) {
    List<String> lines = new ArrayList<>();
    verdict.behaviours().forEach(behaviour -> lines.add(line(behaviour)));
    lines.addAll(diagnosis(verdict));
    return lines;
  }

  public String line(Behaviour behaviour) {
    return switch (behaviour.status()) {
      case PASSED -> style.good("  pass   ") + behaviour.name();
      case FAILED, TIMED_OUT -> style.bad("  FAIL   ") + style.bold(behaviour.name());
      case TO_DO -> style.pending("  to do  ") + style.bold(behaviour.name());
      case NOT_REACHED -> style.faint("  later  " + behaviour.name());
    };
  }

  /** Empty for a pass. */
  public List<String> diagnosis(Verdict verdict) {
    Diagnosis diagnosis = verdict.stoppedAt().map(Behaviour::diagnosis).orElse(null);
    if (diagnosis == null) {
      return List.of();
    }
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(part("Seen", diagnosis.seen()));
    for (String line : diagnosis.evidence()) {
      // Short lines stay as they are, which keeps a caret under its column.
      String text = TerminalText.inert(line);
      List<String> rows = text.length() > width - 4 ? Prose.wrap(text, width - 4) : List.of(text);
      rows.forEach(row -> lines.add("  | " + row));
    }
    lines.addAll(part("Expected", diagnosis.expected()));
    lines.addAll(part("Why", diagnosis.why()));
    lines.addAll(part("Look at", diagnosis.look()));
    String label = "Printed";
    for (String line : diagnosis.printed()) {
      String margin = margin(label);
      int room = width - margin.length();
      String shown = line.length() > room ? line.substring(0, room - 3) + "..." : line;
      lines.add(style.bold(margin) + style.faint(TerminalText.inert(shown)));
      label = "";
    }
    return lines;
  }

  private static String margin(String label) {
    return "  %-10s".formatted(label);
  }

  private List<String> part(String label, String text) {
    if (text.isEmpty()) {
      return List.of();
    }
    String margin = margin(label);
    List<String> lines = Prose.labelled(margin, TerminalText.inert(text), width);
    lines.set(0, style.bold(margin) + lines.get(0).substring(margin.length()));
    return lines;
  }
}
