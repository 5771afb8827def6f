package workshop.benchmarks;

/** What a {@link Comparison} must show. */
interface Target {
  boolean isMetBy(Comparison result);

  String describe(Unit unit);

  /** Ours is at least this many times better than the baseline. */
  record Times(double ratio) implements Target {
    @Override
    public boolean isMetBy(Comparison result) {
      return result.ratio() >= ratio;
    }

    @Override
    public String describe(Unit unit) {
      return ratio + "x";
    }
  }

  /** Ours stays below this, whatever the baseline does. */
  record Under(double limit) implements Target {
    @Override
    public boolean isMetBy(Comparison result) {
      return result.ours() < limit;
    }

    @Override
    public String describe(Unit unit) {
      return "under " + unit.format(limit);
    }
  }
}
