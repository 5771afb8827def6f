package workshop.dashboard;

/** What the entry at an offset has to do with transactions. */
enum Role {
  PLAIN,
  COMMITTED,
  ABORTED,
  OPEN,
  /** In a transaction whose outcome a broker does not give out, as an older one is still open. */
  UNDECIDED,
  COMMIT_MARKER,
  ABORT_MARKER;

  boolean isMarker() {
    return this == COMMIT_MARKER || this == ABORT_MARKER;
  }
}
