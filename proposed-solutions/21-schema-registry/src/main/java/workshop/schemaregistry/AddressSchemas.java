package workshop.schemaregistry;

import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import workshop.schemaregistry.given.Compatibility;
import workshop.schemaregistry.given.RegistryClient;

/** What the topic's owner decides. The earlier versions are in given/Versions.java. */
public final class AddressSchemas {
  private AddressSchemas() {}

  static void setRule(RegistryClient registry, String subject) {
    // Step 1: Choose the rule
    // Full, because readers and writers are upgraded in any order. Transitive, because a compacted
    // topic keeps records of every version, and not only of the last.
    registry.setCompatibility(subject, Compatibility.FULL_TRANSITIVE);
    // End of step 1
  }

  public static Schema versionThree() {
    // Step 4: Evolve the schema
    // Never reuse the name of a removed field: records of version 1 still have a number as "floor".
    return SchemaBuilder.record("shop.Address")
        .fields()
        .requiredString("street")
        .optionalString("floorLabel")
        .endRecord();
    // End of step 4
  }
}
