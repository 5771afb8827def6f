package workshop.schemaregistry.check;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;
import workshop.schemaregistry.AvroSerializer;
import workshop.schemaregistry.given.RegistryClient;
import workshop.support.Platform;
import workshop.support.Settings;

/**
 * Runs in the program's JVM. While the serializer is in the middle of one value, another thread
 * gives it a second.
 */
public final class TwoThreads {
  static final String SAME = "the same bytes";

  /** A serializer with a lock is right too, and keeps the other thread waiting. */
  private static final int MS_FOR_THE_OTHER = 200;

  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    Settings settings = Settings.load();
    String topic = settings.topic("addresses");
    var serializer = new AvroSerializer(new RegistryClient(settings.requireRegistry()));
    var first = (GenericData.Record) Addresses.at("Elm Street", Addresses.VERSION_1);
    GenericRecord second = Addresses.at("Mill Lane", Addresses.VERSION_1);
    String alone = Arrays.toString(serializer.serialize(topic, first));
    GenericRecord interrupted =
        new GenericData.Record(first, /* deepCopy= */ true) {
          @Override
          public @Nullable Object get(int field) {
            CompletableFuture.runAsync(() -> serializer.serialize(topic, second))
                .completeOnTimeout(null, MS_FOR_THE_OTHER, TimeUnit.MILLISECONDS)
                .join();
            return super.get(field);
          }
        };
    boolean same = alone.equals(Arrays.toString(serializer.serialize(topic, interrupted)));
    System.out.println(same ? SAME : "other bytes");
  }
}
