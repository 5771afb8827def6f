package workshop.schemaevolution;

import org.apache.avro.Schema;
import workshop.support.Todo;

/** The schema with which version 2 writes and reads. Version 1's is in given/VersionOne.java. */
final class OrderSchema {
  private OrderSchema() {}

  static Schema versionTwo() {
    // TODO step 1. In `OrderSchema.versionTwo`, parse and return a changed copy of the schema in
    // `VersionOne`. Add the string `channel`: all old orders came from the `web`. Add `coupon`, a
    // string or null. Of `fax` and `giftWrap`, remove the one that can safely go.
    throw Todo.step(1, "Change the schema");
  }
}
