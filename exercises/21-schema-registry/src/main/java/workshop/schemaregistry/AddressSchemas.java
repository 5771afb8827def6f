package workshop.schemaregistry;

import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import workshop.schemaregistry.given.Compatibility;
import workshop.schemaregistry.given.RegistryClient;
import workshop.support.Todo;

/** What the topic's owner decides. The earlier versions are in given/Versions.java. */
public final class AddressSchemas {
  private AddressSchemas() {}

  static void setRule(RegistryClient registry, String subject) {
    // TODO step 1. In `AddressSchemas.setRule`, give the subject the rule under which any version
    // can read the records of any other.
    Todo.step(1, "Choose the rule");
  }

  public static Schema versionThree() {
    // TODO step 4. In `AddressSchemas.versionThree`, return a schema that has the floor as text,
    // and that the registry accepts. Start from the draft in `Versions`. The writer fills any field
    // that you add.
    throw Todo.step(4, "Evolve the schema");
  }
}
