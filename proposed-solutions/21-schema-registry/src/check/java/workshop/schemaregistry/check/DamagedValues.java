package workshop.schemaregistry.check;

import java.util.Arrays;
import java.util.Objects;
import org.apache.avro.generic.GenericRecord;
import workshop.schemaregistry.AvroDeserializer;
import workshop.schemaregistry.AvroSerializer;
import workshop.schemaregistry.given.RegistryClient;
import workshop.support.Platform;
import workshop.support.Settings;

/** Runs in the program's JVM, and says which of two values that Avro refuses cause an exception. */
public final class DamagedValues {
  static final String NOT_WRITTEN = "the serializer threw";
  static final String NOT_READ = "the deserializer threw";

  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    Settings settings = Settings.load();
    String topic = settings.topic("addresses");
    var registry = new RegistryClient(settings.requireRegistry());
    var serializer = new AvroSerializer(registry);
    var deserializer = new AvroDeserializer(registry, Addresses.VERSION_1);
    GenericRecord address = Addresses.at("Elm Street", Addresses.VERSION_1);
    byte[] whole = Objects.requireNonNull(serializer.serialize(topic, address));

    byte[] cutOff = Arrays.copyOf(whole, Subject.HEADER_BYTES + 3);
    printIfItThrows(NOT_READ, () -> deserializer.deserialize(topic, cutOff));
    address.put("street", null);
    printIfItThrows(NOT_WRITTEN, () -> serializer.serialize(topic, address));
  }

  private static void printIfItThrows(String line, Runnable call) {
    try {
      call.run();
    } catch (RuntimeException expected) {
      System.out.println(line);
    }
  }
}
