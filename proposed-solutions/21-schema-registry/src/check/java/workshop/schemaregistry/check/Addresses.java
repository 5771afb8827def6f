package workshop.schemaregistry.check;

import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaBuilder.FieldAssembler;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import workshop.schemaregistry.given.Versions;

/** Schemas and values that the check writes. */
final class Addresses {
  static final Schema VERSION_1 = Versions.schema("1");
  static final Schema VERSION_2 = Versions.schema("2");

  /** Breaks the readers of every earlier version. */
  static final Schema WITHOUT_STREET = fields().endRecord();

  /** Cannot read the records of any earlier version. */
  static final Schema WITH_REQUIRED_FIELD =
      fields().requiredString("street").requiredString("postcode").endRecord();

  private Addresses() {}

  /** A version that the program cannot know. Only its writer's schema tells where the street is. */
  static Schema laterVersion(String field) {
    return fields().optionalString(field).requiredString("street").endRecord();
  }

  /** The floor is 2 if it is a number, and any other field has the text 2B. */
  static GenericRecord at(String street, Schema schema) {
    GenericRecord address = new GenericData.Record(schema);
    for (Schema.Field field : schema.getFields()) {
      Object floor = field.schema().getType() == Schema.Type.INT ? 2 : "2B";
      address.put(field.name(), field.name().equals("street") ? street : floor);
    }
    return address;
  }

  private static FieldAssembler<Schema> fields() {
    return SchemaBuilder.record("shop.Address").fields();
  }
}
