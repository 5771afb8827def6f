package workshop.schemaregistry.check;

import static workshop.checks.harness.Failure.seen;

import java.net.HttpURLConnection;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.schemaregistry.check.RegistryProxy.Request;

/** What is required of the writer and its rule. */
record Writing(Run run, Program program, ScratchTopic topic, Subject subject, RegistryProxy proxy) {
  private static final int BYTES_SHOWN = 10;

  /** Returns the schema that this version's records name. */
  Schema requireWireFormat(String version, Optional<Schema> expected) {
    Map<Integer, Schema> registered = subject.schemas();
    requireWireFormat("bob-" + version, "Mill Lane", registered, expected);
    return requireWireFormat("ada-" + version, "Elm Street", registered, expected);
  }

  private Schema requireWireFormat(
      String key, String street, Map<Integer, Schema> registered, Optional<Schema> expected) {
    byte[] value = find(key).orElseThrow(() -> notWritten(key)).value();
    if (value == null) {
      throw seen("The address of %s was written as null.", key)
          .expected("Its bytes, or an exception.")
          .why("In a compacted topic, a null value deletes its key.")
          .lookAt("Step 2: what you return.");
    }
    if (registered.isEmpty()) {
      throw wrongSubject();
    }
    int id = value.length < Subject.HEADER_BYTES ? -1 : ByteBuffer.wrap(value).getInt(1);
    Schema schema = registered.get(id);
    if (schema == null || value[0] != 0) {
      throw seen("The value of %s starts with %s.", key, hex(value))
          .expected("00, then the id that the registry gave its schema, in four bytes, big-endian.")
          .why("Every other client reads those five bytes to find the writer's schema.")
          .lookAt("Step 2: the header.");
    }
    if (!expected.orElse(schema).equals(schema)) {
      throw seen("The value of %s has the id of another version's schema.", key)
          .expected("The id of the schema that wrote it.")
          .why("A reader would decode it with the wrong schema: it fails, or gets wrong values.")
          .lookAt("Step 2: one serializer is given records of several schemas.");
    }
    byte[] right = Subject.encode(id, Addresses.at(street, schema));
    if (!Arrays.equals(value, right)) {
      throw seen(
              "After its header, the value of %s has %d bytes, which are not its address.",
              key, value.length - Subject.HEADER_BYTES)
          .expected("The %d bytes of Avro's binary encoding, and nothing else.", right.length - 5)
          .why("The header replaces the schema and the markers that Avro's other formats carry.")
          .lookAt("Step 2: the encoder. One that buffers needs flush().");
    }
    return schema;
  }

  void requireOneRegistrationForEachSchema() {
    List<Request> accepted =
        proxy.requests().stream()
            .filter(it -> it.method().equals("POST") && it.status() == HttpURLConnection.HTTP_OK)
            .toList();
    if (accepted.stream().anyMatch(it -> Collections.frequency(accepted, it) > 1)) {
      throw seen("The program registered the same schema again for the next record.")
          .expected("One call for each schema.")
          .why("Each send() would wait for an HTTP call, and fail whenever the registry is down.")
          .lookAt("Step 2: keep the ids.");
    }
  }

  void requireThreadSafety() {
    program.startThrough(TwoThreads.class).awaitExit();
    if (!program.output().hasLine(TwoThreads.SAME)) {
      throw seen("While another thread used the serializer, a value came out with other bytes.")
          .expected("The same bytes as when it is alone.")
          .why("Threads share a producer, and send() calls the serializer on the caller's thread.")
          .lookAt("Step 2: a buffer or an encoder that is kept in a field.");
    }
  }

  /** After a run of {@link DamagedValues}. */
  void requireInvalidValueRefused() {
    if (!program.output().hasLine(DamagedValues.NOT_WRITTEN)) {
      throw seen("An address with no street was serialized, though its schema requires one.")
          .expected("The serializer throws, and nothing is written.")
          .why("No reader can decode half a value, and in a compacted topic null deletes the key.")
          .lookAt("Step 2: let Avro's exception through.");
    }
  }

  void requireRule() {
    // An accepted schema changes what the next is compared with, so the first one ends the check.
    if (subject.rule().equals("NONE")) {
      throw ruleAccepts("anything", "With no rule, a registry only stores schemas.");
    }
    if (subject.accepts(Addresses.WITHOUT_STREET)) {
      throw ruleAccepts(
          "a schema with no street",
          "Readers that are not yet upgraded need that field, and would stop at the first new record.");
    }
    if (subject.accepts(Addresses.WITH_REQUIRED_FIELD)) {
      throw ruleAccepts(
          "a new field with no default",
          "A reader of that schema could not read any record that is already in the topic.");
    }
    if (proxy.requests().stream().anyMatch(Writing::isDraftAccepted)) {
      throw ruleAccepts(
          "the draft",
          "The draft fits version 2, but the topic still has records of version 1, whose floor is a number.");
    }
  }

  void requireDraftRefused() {
    Optional<ConsumerRecord<byte[], byte[]>> draft = find("ada-draft");
    if (draft.isPresent()) {
      throw seen(
              "The registry does not have the draft, and its record was written %s.",
              draft.get().value() == null ? "as null" : "all the same")
          .expected("send() throws, and nothing is written.")
          .why(
              draft.get().value() == null
                  ? "In a compacted topic, a null value deletes its key."
                  : "The broker takes any bytes. Only the serializer enforces the registry's rule.")
          .lookAt("Step 2: let the registry's exception through.");
    }
  }

  /** For a run that was to write version 3. */
  void requireAccepted() {
    if (proxy.requests().stream().anyMatch(it -> it.status() == HttpURLConnection.HTTP_CONFLICT)) {
      boolean reusesName =
          proxy.requests().stream().anyMatch(it -> it.body().contains("\\\"floor\\\""));
      throw seen(
              "The registry refused version 3%s.", reusesName ? ", which uses the name floor" : "")
          .expected("A schema that every earlier version can read, and that can read them all.")
          .why(
              reusesName
                  ? "Avro matches fields by name and alias, and in version 1 floor is a number."
                  : "The record's name and its street must stay, and a new field needs a default.")
          .lookAt("Step 4: your field's name, type and default.");
    }
  }

  private static boolean isDraftAccepted(Request request) {
    return request.status() == HttpURLConnection.HTTP_OK
        && request.path().endsWith("/versions")
        && request.body().contains("[\\\"null\\\",\\\"string\\\"]");
  }

  private Failure ruleAccepts(String what, String why) {
    return seen("The subject's rule is %s, which accepts %s.", subject.rule(), what)
        .expected("A rule under which any version reads the records of any other.")
        .why(why)
        .lookAt("Step 1: the rule.");
  }

  private Failure wrongSubject() {
    Optional<String> used =
        proxy.requests().stream()
            .filter(it -> it.method().equals("POST"))
            .map(it -> it.path().replaceAll("^/subjects/|/versions$", ""))
            .findFirst();
    return seen(
            "The program registered %s.",
            used.map(
                    name -> "its schema under the subject " + name.replace(run.name(""), "PREFIX."))
                .orElse("no schema"))
        .expected("The subject is the name of the record's topic, followed by -value.")
        .why(
            "The rule is on that subject. Under another, a schema is not compared with the others.")
        .lookAt("Step 2: the subject. In a check, as on a shared cluster, a topic has a prefix.");
  }

  private Failure notWritten(String key) {
    Failure failure =
        seen("The program ended, and had not written the address of %s.", key)
            .expected("Each address of a version that the registry accepts is written.")
            .why("send() throws what the serializer throws.")
            .lookAt("The message, and the first of your lines under it.");
    return program.output().hasUncaughtException()
        ? failure.showing(program.output().exception(run.programPackage()))
        : failure;
  }

  private Optional<ConsumerRecord<byte[], byte[]>> find(String key) {
    return topic.records().stream().filter(it -> Bytes.text(it.key()).equals(key)).findFirst();
  }

  private static String hex(byte[] value) {
    return HexFormat.ofDelimiter(" ").formatHex(value, 0, Math.min(value.length, BYTES_SHOWN));
  }
}
