package workshop.schemaregistry.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.avro.generic.GenericRecord;
import workshop.checks.soak.PrintedMessages;
import workshop.schemaregistry.AvroSerializer;
import workshop.schemaregistry.given.RegistryClient;
import workshop.schemaregistry.given.Versions;
import workshop.support.RegistryConnection;

/** The oldest reader, on records of all three versions in turn. */
public final class SoakWorkload extends PrintedMessages {
  private final List<GenericRecord> addresses =
      List.of("1", "2", "3").stream()
          .map(version -> Versions.samples("", version).getFirst().value())
          .toList();
  private AvroSerializer serializer;

  @Override
  public void use(RegistryConnection registry) {
    serializer = new AvroSerializer(new RegistryClient(registry));
  }

  @Override
  public List<String> arguments() {
    return List.of("read", "1");
  }

  /** Each is different, so that compaction removes nothing. */
  @Override
  public byte[] key(int number) {
    return ("customer-" + number).getBytes(UTF_8);
  }

  @Override
  public byte[] bytes(int number) {
    GenericRecord address = addresses.get(number % addresses.size());
    address.put("street", value(number));
    return serializer.serialize(topic.name(), address);
  }
}
