package workshop.checks.mutants;

/** Replaces a file's characters from {@code start} up to {@code end}. */
record Change(String name, int start, int end, String replacement) {
  String applyTo(String text) {
    return text.substring(0, start) + replacement + text.substring(end);
  }
}
