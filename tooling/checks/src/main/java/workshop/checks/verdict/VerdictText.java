package workshop.checks.verdict;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import workshop.checks.course.Prose;
import workshop.support.TerminalText;

/** Lays a verdict out: a line for each behaviour, then the diagnosis. */
public record VerdictText(Style style, int width) {
  /** What follows the finding and its evidence. A small window leaves them out from the last. */
  public enum Detail {
    LOOK_AT,
    EXPECTED,
    WHY,
    PRINTED
  }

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
    return diagnosis(verdict, EnumSet.allOf(Detail.class));
  }

  public List<String> diagnosis(Verdict verdict, Set<Detail> details) {
    Diagnosis diagnosis = verdict.diagnosis().orElse(null);
    if (diagnosis == null) {
      return List.of();
    }
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(part("Seen", diagnosis.seen()));
    for (String line : diagnosis.evidence()) {
      // Short lines stay as they are, which keeps a caret under its column.
      String text = TerminalText.printable(line);
      List<String> rows = text.length() > width - 4 ? Prose.wrap(text, width - 4) : List.of(text);
      rows.forEach(row -> lines.add("  | " + row));
    }
    lines.addAll(part("Expected", details.contains(Detail.EXPECTED) ? diagnosis.expected() : ""));
    lines.addAll(part("Why", details.contains(Detail.WHY) ? diagnosis.why() : ""));
    lines.addAll(part("Look at", details.contains(Detail.LOOK_AT) ? diagnosis.look() : ""));
    if (details.contains(Detail.PRINTED)) {
      lines.addAll(printed(diagnosis));
    }
    return List.copyOf(lines);
  }

  private List<String> printed(Diagnosis diagnosis) {
    List<String> lines = new ArrayList<>();
    String label = "Printed";
    for (String line : diagnosis.printed()) {
      String margin = margin(label);
      int room = width - margin.length();
      String shown = line.length() > room ? line.substring(0, room - 3) + "..." : line;
      lines.add(style.bold(margin) + style.faint(TerminalText.printable(shown)));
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
    List<String> lines = Prose.labelled(margin, TerminalText.printable(text), width);
    lines.set(0, style.bold(margin) + lines.get(0).substring(margin.length()));
    return lines;
  }
}
