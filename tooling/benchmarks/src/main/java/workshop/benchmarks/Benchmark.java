package workshop.benchmarks;

import java.util.List;

/**
 * One thing that a user waits for. To add one, implement this and list it in {@link Benchmarks}.
 */
interface Benchmark {
  /** What follows {@code ./workshop bench}. "cluster" selects "cluster-1" and "cluster-3" too. */
  String name();

  /** One line: what is measured, and against what. */
  String description();

  /** Measures, starting every process and keeping every file in the sandbox. */
  List<Comparison> run(Sandbox sandbox) throws Exception;
}
