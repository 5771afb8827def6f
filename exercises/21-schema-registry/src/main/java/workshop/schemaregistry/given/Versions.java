package workshop.schemaregistry.given;

import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaBuilder.FieldAssembler;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import workshop.schemaregistry.AddressSchemas;

/** The history of an address. Programs of each version are still running somewhere. */
public final class Versions {
  private Versions() {}

  public static Schema schema(String version) {
    return switch (version) {
      case "1" -> withStreet().name("floor").type().intType().intDefault(0).endRecord();
      // A number cannot say "2B" or "basement", so it was removed.
      case "2" -> withStreet().endRecord();
      // A colleague's proposal for version 3 brings it back, as text.
      case "draft" -> withStreet().optionalString("floor").endRecord();
      default -> AddressSchemas.versionThree();
    };
  }

  private static FieldAssembler<Schema> withStreet() {
    return SchemaBuilder.record("shop.Address").fields().requiredString("street");
  }

  /** Two customers give their addresses, and a third is deleted. */
  public static List<ProducerRecord<String, GenericRecord>> samples(String topic, String version) {
    return List.of(
        new ProducerRecord<>(topic, "ada-" + version, address(version, "Elm Street")),
        new ProducerRecord<>(topic, "bob-" + version, address(version, "Mill Lane")),
        new ProducerRecord<>(topic, "eve-" + version, null));
  }

  /** Any field but the street gets the floor. */
  private static GenericRecord address(String version, String street) {
    GenericRecord address = new GenericData.Record(schema(version));
    for (Schema.Field field : address.getSchema().getFields()) {
      Object floor = field.schema().getType() == Schema.Type.INT ? 2 : "2B";
      address.put(field.name(), field.name().equals("street") ? street : floor);
    }
    return address;
  }
}
