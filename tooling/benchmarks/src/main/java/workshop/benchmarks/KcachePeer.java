package workshop.benchmarks;

import io.kcache.KafkaCache;
import io.kcache.KafkaCacheConfig;
import io.kcache.utils.InMemoryCache;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.serialization.Serdes;
import workshop.deserialization.UserDeserializer;
import workshop.serialization.UserSerializer;

/** The users' topic in kcache, with the same serde as the Users API. */
public final class KcachePeer {
  private KcachePeer() {}

  /** Takes the bootstrap servers, and holds the cache until standard input ends. */
  public static void main(String[] args) throws IOException {
    var config =
        new KafkaCacheConfig(
            Map.of(
                "kafkacache.bootstrap.servers",
                args[0],
                "kafkacache.topic",
                SeededUsers.TOPIC,
                "kafkacache.topic.num.partitions",
                Integer.toString(SeededUsers.PARTITIONS),
                "kafkacache.topic.replication.factor",
                "1"));
    var users = Serdes.serdeFrom(new UserSerializer(), new UserDeserializer());
    try (var cache = new KafkaCache<>(config, Serdes.Long(), users, null, new InMemoryCache<>())) {
      cache.init();
      System.out.println("Ready");
      System.out.println("Holds " + cache.size() + " users");
      System.in.readAllBytes();
    }
  }
}
