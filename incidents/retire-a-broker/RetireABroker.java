import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartitionInfo;
import org.jspecify.annotations.NullMarked;
import workshop.checks.verdict.Diagnosis;
import workshop.cluster.Node;
import workshop.incidents.Incident;
import workshop.incidents.services.Order;
import workshop.incidents.shop.Shop;

/** A broker must be switched off, and has the only replica of some partitions. */
@NullMarked
public final class RetireABroker implements Incident {
  private int id;

  @Override
  public void setUp(Shop shop) {
    id = shop.pickBroker().id();
    shop.createOrders(withOneReplica(Order.TOPIC, shop.between(3, 6)), Instant.now());
    shop.topics().create(withOneReplica("invoices", 3));
    shop.topics()
        .send(
            IntStream.range(0, shop.between(200, 900))
                .mapToObj(n -> new ProducerRecord<>("invoices", "invoice-" + n, "paid"))
                .toList());
    shop.open(1);
  }

  @Override
  public Optional<Diagnosis> judge(Shop shop) {
    Node broker = shop.cluster().node("broker-" + id);
    String expected = broker.name() + " is stopped, and the shop has no replica on it.";
    if (shop.cluster().runningBrokers().contains(broker)) {
      return Optional.of(new Diagnosis(broker.name() + " is still running.", expected, "", ""));
    }
    List<String> stranded = new ArrayList<>();
    for (String topic : shop.topics().originals().keySet()) {
      for (TopicPartitionInfo partition : shop.topics().describe(topic).partitions()) {
        if (partition.replicas().stream().anyMatch(replica -> replica.id() == id)) {
          stranded.add(topic + "-" + partition.partition());
        }
      }
    }
    return stranded.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Diagnosis(
                "%s is stopped, but the records of %s are on its disk."
                    .formatted(broker.name(), String.join(", ", stranded)),
                expected,
                "Kafka never moves a replica by itself. A partition with no other is offline now, and lost when that disk is wiped.",
                "It is not wiped yet: ./workshop cluster start " + broker.name()));
  }

  private static NewTopic withOneReplica(String name, int partitions) {
    return new NewTopic(name, partitions, (short) 1).configs(Map.of("min.insync.replicas", "1"));
  }
}
