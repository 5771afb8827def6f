package workshop.schemaregistry.given;

/** The rules that a subject can have. A transitive one compares with every earlier version. */
public enum Compatibility {
  NONE,
  /** A reader of the new schema can read records of the last one. */
  BACKWARD,
  BACKWARD_TRANSITIVE,
  /** A reader of the last schema can read records of the new one. */
  FORWARD,
  FORWARD_TRANSITIVE,
  /** Both backward and forward. */
  FULL,
  FULL_TRANSITIVE
}
