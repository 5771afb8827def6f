package workshop.schemaevolution;

import org.apache.avro.Schema;

/** The schema with which version 2 writes and reads. Version 1's is in given/VersionOne.java. */
final class OrderSchema {
  private OrderSchema() {}

  static Schema versionTwo() {
    // Step 1: Change the schema
    // A reader fills a field that the writer lacks from its own default. So the new fields need
    // one, and fax has to stay: version 1 has no default for it, as it has for giftWrap.
    String json =
        """
        {"type": "record", "name": "Order", "namespace": "shop", "fields": [
          {"name": "id", "type": "string"},
          {"name": "cents", "type": "long"},
          {"name": "fax", "type": "string", "default": ""},
          {"name": "channel", "type": "string", "default": "web"},
          {"name": "coupon", "type": ["null", "string"], "default": null}
        ]}
        """;
    return new Schema.Parser().parse(json);
    // End of step 1
  }
}
