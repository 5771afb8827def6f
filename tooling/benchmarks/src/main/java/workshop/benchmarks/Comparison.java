package workshop.benchmarks;

/** One row of the report: the median of our runs, and of the baseline's. */
record Comparison(String name, Unit unit, double ours, double baseline, Target target) {
  /** Where there is no peer, the limit stands in the baseline's place. */
  static Comparison under(String name, Unit unit, double figure, double limit) {
    return new Comparison(name, unit, figure, limit, new Target.Under(limit));
  }

  double ratio() {
    return baseline / ours;
  }

  boolean met() {
    return target.isMetBy(this);
  }
}
