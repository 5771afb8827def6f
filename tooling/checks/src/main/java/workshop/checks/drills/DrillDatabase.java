package workshop.checks.drills;

import java.util.List;

/** The SQL database of one drill, which the check provides. See {@link Workload#savingIn}. */
public interface DrillDatabase extends AutoCloseable {
  /** The program gets it as WORKSHOP_JDBC_URL. */
  String url();

  /** The committed rows that are the program's result, as text that has their items' tokens. */
  List<String> rows();

  /** Whether it holds work that the program has still to do, such as an event to publish. */
  boolean hasWorkLeft();

  @Override
  void close();
}
