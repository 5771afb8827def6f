package workshop.streams.given;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.Uuid;
import org.rocksdb.NativeLibraryLoader;
import workshop.support.ClusterConnection;
import workshop.support.NativeLibrary;
import workshop.support.Settings;

/** Where an instance keeps its stores. Streams' default is one folder for the whole machine. */
public final class StateFolder {
  /** What Streams and RocksDB add to the folder's path, besides the application's id. */
  private static final String LONGEST_STORE_FILE = "//0_0/rocksdb/totals/OPTIONS-000000.dbtmp";

  private static final String LONGEST_WINDOW_FILE =
      "//0_0/totals/totals.1700000000000/OPTIONS-000000.dbtmp";

  private StateFolder() {}

  /** Makes .workshop/streams/TOPIC-ID/instance-NAME, with the first argument as the name. */
  public static String prepare(Settings settings, String input, String[] args) throws IOException {
    int room = settings.group("spending-totals").length() + LONGEST_STORE_FILE.length();
    return prepare(settings, input, args, room);
  }

  /** The same, for an application with a window store, whose paths are longer. */
  public static String prepareForWindows(
      Settings settings, String applicationId, String input, String[] args) throws IOException {
    return prepare(settings, input, args, applicationId.length() + LONGEST_WINDOW_FILE.length());
  }

  private static String prepare(Settings settings, String input, String[] args, int room)
      throws IOException {
    String instance = "instance-" + (args.length > 0 ? URLEncoder.encode(args[0], UTF_8) : "1");
    // A topic that is made again has a new id, so totals from a wiped cluster are never reused.
    Path folder =
        settings
            .stateFolder()
            .resolve("streams")
            .resolve(idOf(settings, input).toString())
            .resolve(instance);
    String path = Files.createDirectories(folder).toAbsolutePath().toString();
    // Otherwise RocksDB unpacks a new copy into the temporary folder, and each kill leaves it
    // there.
    new NativeLibrary("RocksDB")
        .load(folder, room, () -> NativeLibraryLoader.getInstance().loadLibrary(path));
    return path;
  }

  private static Uuid idOf(Settings settings, String topic) {
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      var topics = cluster.await(cluster.admin().describeTopics(List.of(topic)).allTopicNames());
      return Objects.requireNonNull(topics.get(topic)).topicId();
    }
  }
}
