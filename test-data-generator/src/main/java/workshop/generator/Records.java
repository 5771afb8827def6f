package workshop.generator;

import org.apache.kafka.clients.producer.ProducerRecord;

/** A scenario's endless series of records. Its memory does not grow with their number. */
interface Records {
  ProducerRecord<byte[], byte[]> next(String topic);
}
