package workshop.agent.drills;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.Channel.Signal;

/** Lets a drill make send() itself throw. What an interceptor throws is only logged. */
public final class DrillPartitioner implements Partitioner {
  /** A drill's topics for output have one partition. */
  @Override
  public int partition(
      String topic,
      @Nullable Object key,
      byte @Nullable [] keyBytes,
      @Nullable Object value,
      byte @Nullable [] valueBytes,
      Cluster cluster) {
    if (!HostMain.ask(Signal.SENDING, List.of(key + " " + value))) {
      throw new KafkaException("the drill made this call to send() fail");
    }
    return 0;
  }

  @Override
  public void configure(Map<String, ?> config) {}

  @Override
  public void close() {}
}
