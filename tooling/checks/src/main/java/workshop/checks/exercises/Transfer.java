package workshop.checks.exercises;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import workshop.checks.drills.Workload;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

/** A payment that a check makes up. Its account and amount are all that a ledger sees of it. */
record Transfer(String id, String account, int cents) {
  static Transfer random(Run run) {
    return new Transfer(run.word(), run.word(), run.random().nextInt(100, 100_000));
  }

  static List<Transfer> random(Run run, int count) {
    return Stream.generate(() -> random(run)).limit(count).toList();
  }

  static Workload workload(TopicSpec topic) {
    return Workload.consuming(
        topic,
        "payment",
        item -> Bytes.of(item.key()),
        item ->
            new Transfer("p" + item.token(), item.key(), Integer.parseInt(item.token())).json());
  }

  /** One batch in partition 0, so that one poll returns them all. Returns where each landed. */
  static List<RecordMetadata> sendTogether(Run run, ScratchTopic topic, List<Transfer> payments) {
    List<Future<RecordMetadata>> results;
    try (var producer =
        run.broker().newProducer(Map.of("linger.ms", 4000, "enable.idempotence", false))) {
      results = payments.stream().map(payment -> producer.send(payment.record(topic, 0))).toList();
    }
    return results.stream().map(run.broker()::await).toList();
  }

  RecordMetadata send(ScratchTopic topic, int partition) {
    return topic.send(List.of(record(topic, partition))).get(0);
  }

  ProducerRecord<byte[], byte[]> record(ScratchTopic topic, int partition) {
    return topic.record(partition, Bytes.of(account), json());
  }

  private byte[] json() {
    return Bytes.of(
        "{\"id\":\"" + id + "\",\"account\":\"" + account + "\",\"cents\":" + cents + "}");
  }

  List<String> entry() {
    return List.of(account, Integer.toString(cents));
  }
}
