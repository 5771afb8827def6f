package workshop.benchmarks;

/** One row of the report: the median of our runs, and of the baseline's. */
record Comparison(String name, Unit unit, double ours, double baseline, Target target) {
  double ratio() {
    return unit.ratio(ours, baseline);
  }

  boolean met() {
    return target.isMetBy(this);
  }
}
