package workshop.schemaevolution.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Invariants.statusZeroMeansStored;
import static workshop.checks.harness.Failure.seen;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

/** The check simulates version 1 of the shop, and a version 3 that the program does not know. */
public final class SchemaEvolutionCheck implements Check {
  private static final TopicSpec ORDERS = Check.topic("avro-orders");
  private static final TopicSpec SCHEMAS = Check.topic("avro-schemas");

  private static final Schema VERSION_1 =
      SchemaBuilder.record("shop.Order")
          .fields()
          .requiredString("id")
          .requiredLong("cents")
          .requiredString("fax")
          .name("giftWrap")
          .type()
          .booleanType()
          .booleanDefault(false)
          .endRecord();
  private static final Schema VERSION_3 =
      SchemaBuilder.record("shop.Order")
          .fields()
          .requiredString("id")
          .optionalString("courier")
          .requiredLong("cents")
          .requiredString("fax")
          .requiredString("channel")
          .optionalString("coupon")
          .endRecord();

  /** It prints as the program's record of the same name does. */
  private record Order(String id, long cents, String channel, @Nullable String coupon) {
    @Override
    public String toString() {
      return "Order[id=%s, cents=%d, channel=%s, %s]"
          .formatted(id, cents, channel, coupon == null ? "no coupon" : "coupon=" + coupon);
    }
  }

  /** The orders that the stub lists. */
  private static final List<Order> NEW_ORDERS =
      List.of(new Order("new-1", 4500, "app", "SPRING"), new Order("new-2", 1250, "web", null));

  @Override
  public void demonstrate(Demo demo) {
    demo.showToTheEnd();
  }

  @Override
  public void judge(Run run) {
    ScratchTopic orders = run.topic(ORDERS);
    ScratchTopic schemas = run.topic(SCHEMAS);
    Order old = new Order(run.word(), run.random().nextInt(100, 99_999), "web", null);
    Order future = new Order(run.word(), run.random().nextInt(100, 99_999), run.word(), run.word());
    Program program =
        run.program()
            .explain(
                "MissingSchemaException",
                "A record names its writer's schema only by a fingerprint, and newer writers will come.",
                "Step 3: where the decoder can look a schema up.")
            .explain(
                "Utf8 cannot be cast",
                "Avro reads a string into its own class, Utf8.",
                "Step 4: toString(), where you cast.")
            .explain(
                "Path in schema",
                "Each field must be set, or have a default.",
                "Steps 1 and 2: the field that the message names.")
            .explain(
                "missing required field",
                "Old records lack your new fields, and a reader can only fill the gap from a default.",
                "Step 1: the field that the message names.");

    run.behaviour(
        "version 2 reads the orders of version 1",
        () -> {
          place(builder(VERSION_1, old).build(), orders, schemas);
          place(
              builder(VERSION_3, future)
                  .set("courier", run.word())
                  .set("channel", future.channel())
                  .set("coupon", future.coupon())
                  .build(),
              orders,
              schemas);
          program.start().awaitExit();
          requireRead(
              program,
              old,
              "An order of version 1",
              "A default is a claim about every record ever written: those came from the web, with no coupon.",
              "Step 1: the defaults. Step 4: a coupon that is null.");
        });
    run.behaviour(
        "version 2 reads its own orders, and a later version's",
        () -> {
          requireRead(
              program,
              future,
              "An order of a later version",
              "Writers are often upgraded before their readers.",
              "Step 4: where each field comes from.");
          for (Order order : NEW_ORDERS) {
            requireRead(
                program,
                order,
                "An order of its own",
                "A field that is not set gets its default, with no error.",
                "Step 2: the fields that you set.");
          }
        });
    run.behaviour(
        "version 1 reads the orders of version 2",
        () -> {
          var decoder = new BinaryMessageDecoder<GenericRecord>(GenericData.get(), VERSION_1);
          registered(schemas).forEach(decoder::addSchema);
          orders.records().forEach(record -> requireReadable(decoder, record));
        });
    run.behaviour(
        "removes the field that is safe to remove",
        () -> {
          List<Schema> all = registered(schemas);
          if (all.getLast().getField("giftWrap") != null) {
            throw seen("Version 2 still has giftWrap.")
                .expected("It is gone: version 1 has a default for it.")
                .why("A field that nobody fills in still looks like data to each new reader.")
                .lookAt("Step 1: the fields.");
          }
        });

    Workload workload =
        Workload.producing(ORDERS, "order", List.of("old-1", "new-1", "new-2"))
            .with(SCHEMAS, (topic, items) -> {});
    drills(run, workload)
        .under(SEND_REFUSED)
        .require(
            "status 0 means that every order is stored",
            statusZeroMeansStored("Shop.main: the result of each send."));
  }

  private static GenericRecordBuilder builder(Schema schema, Order order) {
    return new GenericRecordBuilder(schema)
        .set("id", order.id())
        .set("cents", order.cents())
        .set("fax", "");
  }

  private static void place(GenericRecord order, ScratchTopic orders, ScratchTopic schemas) {
    Schema schema = order.getSchema();
    String fingerprint = Long.toHexString(SchemaNormalization.parsingFingerprint64(schema));
    schemas.send(null, Bytes.of(fingerprint), Bytes.of(schema.toString()));
    try {
      byte[] value = new BinaryMessageEncoder<>(GenericData.get(), schema).encode(order).array();
      orders.send(null, Bytes.of(order.get("id").toString()), value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The program's own is the last. */
  private static List<Schema> registered(ScratchTopic schemas) {
    return schemas.records().stream()
        .map(record -> new Schema.Parser().parse(Bytes.text(record.value())))
        .toList();
  }

  private static void requireRead(
      Program program, Order order, String which, String why, String look) {
    if (program.output().hasLine("v2 reads", order.id(), "coupon=null")) {
      throw seen("An order with no coupon got a coupon with the text \"null\".")
          .expected("A null coupon stays null.")
          .why("Each order from before the field existed would seem to have used one.")
          .lookAt("Step 4: how you turn the coupon into a String.");
    }
    if (!program.output().hasLine("v2 reads " + order)) {
      List<String> lines = program.output().linesWith("v2 reads", order.id());
      throw seen("%s came out wrong: %s", which, lines.isEmpty() ? "no line has it." : lines.get(0))
          .expected("v2 reads %s", order)
          .why(why)
          .lookAt(look);
    }
  }

  private static void requireReadable(
      BinaryMessageDecoder<GenericRecord> versionOne, ConsumerRecord<byte[], byte[]> record) {
    try {
      versionOne.decode(record.value());
    } catch (IOException | AvroRuntimeException e) {
      throw seen("Version 1 failed on the order %s: %s", Bytes.text(record.key()), e)
          .expected("It reads every order, with the schema that it has always had.")
          .why(
              "Each consumer that is not yet upgraded stops at that record, and a rollback does not take it out of the topic.")
          .lookAt(
              "Step 1: each field for which version 1 has no default must keep its name and type.");
    }
  }
}
