package workshop.checks.drills;

import java.util.List;

/** Something that a program is about to do, and at which a drill can hold it. */
record Step(Kind kind, List<Item> items, String sql) {
  enum Kind {
    /** A call to the service, or the printing of a record. */
    WORK,
    /** The same, for a record that has failed, where the workload has a retry topic. */
    RETRY,
    CALL_TO_SEND,
    /** The request that carries a record to the broker. */
    SEND,
    SEND_TO_RETRY,
    /** By the consumer, or as part of a transaction. Its items are all that it covers. */
    COMMIT,
    END_TRANSACTION,
    /** A statement or a commit in the program's database. The step's sql says which. */
    SQL,
    /** The broker's answer to a send. It is a step only for a program with a database. */
    ACKNOWLEDGEMENT,
    READ_COMMITS
  }

  enum Decision {
    PROCEED,
    /** It has no effect, and the program is told of a failure. */
    FAIL,
    /** It takes effect, and the program is not told so. */
    LOSE_ANSWER
  }

  Step(Kind kind, List<Item> items) {
    this(kind, items, "");
  }
}
