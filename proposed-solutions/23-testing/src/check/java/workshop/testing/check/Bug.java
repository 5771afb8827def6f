package workshop.testing.check;

import java.util.List;
import workshop.checks.catalogue.Edit;
import workshop.checks.course.Sources;

/**
 * A mistake that people make with Kafka, as a small edit of the given program. The README's step
 * must ask for the behaviour that it breaks. None may leave a test waiting for a result, or fail as
 * the program starts, which any test would seem to catch.
 *
 * @param what completes "a program in which"
 */
record Bug(int step, String what, String harm, String hint, String right, String wrong) {
  private static final String WORK_THEN_COMMIT =
      "records.forEach(this::update); consumer.commitSync();";

  /** In the order of the steps. */
  static final List<Bug> ALL =
      List.of(
          new Bug(
              1,
              "PricePublisher sends its records with no key",
              "A product's prices would go to different partitions, and be read in any order.",
              "compare the key of each record in producer.history().",
              "new ProducerRecord<>(TOPIC, product, cents)",
              "new ProducerRecord<>(TOPIC, cents)"),
          new Bug(
              1,
              "withdraw sends a price of 0 in place of a tombstone",
              "Only a null value deletes a key. The product would stay on sale, for nothing.",
              "call withdraw too, and compare its record's value.",
              "return send(product, null);",
              "return send(product, 0L);"),
          new Bug(
              2,
              "PricePublisher's callback ignores the error of a failed send",
              "The caller would be told that a price is published, when it is lost.",
              "fail the send with producer.errorNext, then look at the result. A sendException"
                  + " is thrown by send() itself, and never reaches the callback.",
              "result.completeExceptionally(error);",
              "result.complete(null);"),
          new Bug(
              2,
              "PricePublisher reports success before the broker has answered",
              "That is fire-and-forget: no one would learn of a send that fails.",
              "require that the result has failed, and not only that it is done.",
              "return result;",
              "return CompletableFuture.completedFuture(null);"),
          new Bug(
              3,
              "ShelfUpdater handles only the first record of each poll",
              "It commits the whole batch, so the other records would be lost.",
              "add two records before one poll, and look for both on the shelf.",
              "records.forEach(this::update);",
              "update(records.iterator().next());"),
          new Bug(
              3,
              "ShelfUpdater never commits",
              "After each restart it would read all the records again.",
              "after pollOnce, look at consumer.committed. The position moves without a commit.",
              "consumer.commitSync();",
              ""),
          new Bug(
              3,
              "ShelfUpdater commits the last record's offset, not the next one",
              "After each restart it would repeat a record, and its lag would never reach 0.",
              "compare the committed offset with the exact number that you expect.",
              "consumer.commitSync();",
              """
              for (var partition : records.partitions()) {
                long last = records.records(partition).getLast().offset();
                consumer.commitSync(java.util.Map.of(
                    partition, new org.apache.kafka.clients.consumer.OffsetAndMetadata(last)));
              }\
              """),
          new Bug(
              4,
              "ShelfUpdater commits before it updates the shelf",
              "If the shelf then fails, a restart skips that price, and the label stays wrong.",
              "make the shelf fail, and look at consumer.committed after pollOnce has thrown.",
              WORK_THEN_COMMIT,
              "consumer.commitSync(); records.forEach(this::update);"),
          new Bug(
              4,
              "ShelfUpdater commits in a finally block",
              "The batch that failed would be committed too, and never be read again.",
              "look at consumer.committed after pollOnce has thrown, and not before.",
              WORK_THEN_COMMIT,
              "try { records.forEach(this::update); } finally { consumer.commitSync(); }"),
          new Bug(
              4,
              "pollOnce catches the shelf's exception, and returns as usual",
              "The loop would go on, and its next commit would cover the records that failed.",
              "require that pollOnce throws. A try and catch in a test also passes if it does not.",
              WORK_THEN_COMMIT,
              "try { " + WORK_THEN_COMMIT + " } catch (RuntimeException ignored) {}"),
          new Bug(
              5,
              "ShelfUpdater throws a NullPointerException at a tombstone",
              "The record is never committed, so it would crash again after each restart.",
              "add a record whose value is null.",
              "if (record.value() == null)",
              "if (false)"),
          new Bug(
              5,
              "ShelfUpdater skips tombstones",
              "A withdrawn product would keep its label.",
              "put the product on the shelf first, then require that it is gone.",
              "shelf.remove(record.key());",
              ""),
          new Bug(
              6,
              "PriceBands counts a stream of prices, not a table",
              "A product would be counted again for each new price, and never leave its old band.",
              "send two prices for one product, and compare the counts of both bands.",
              ".groupBy((_, cents) -> KeyValue.pair(bandOf(cents), cents),",
              ".toStream().filter((_, cents) -> cents != null)"
                  + ".groupBy((_, cents) -> bandOf(cents),"),
          new Bug(
              6,
              "PriceBands filters out tombstones",
              "A withdrawn product would be counted forever.",
              "send a price and then a null value for one product, and compare the count.",
              """
              builder.table(PricePublisher.TOPIC, Consumed.with(Serdes.String(), Serdes.Long()),
                  Materialized.as(Stores.inMemoryKeyValueStore("prices")))\
              """,
              """
              builder.stream(PricePublisher.TOPIC, Consumed.with(Serdes.String(), Serdes.Long()))
                  .filter((_, cents) -> cents != null)
                  .toTable(Materialized.<String, Long>as(Stores.inMemoryKeyValueStore("prices"))
                      .withKeySerde(Serdes.String()).withValueSerde(Serdes.Long()))\
              """));

  Sources seededIn(Sources program) {
    return Edit.replaceOnce(program, right, wrong);
  }
}
