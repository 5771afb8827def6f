package workshop.schemaregistry.check;

import static workshop.checks.harness.Failure.seen;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.schemaregistry.check.RegistryProxy.Request;

/** What is required of a reader. */
record Reading(Run run, Program program, ScratchTopic topic, Subject subject, RegistryProxy proxy) {
  private static final int RECORDS_OF_EACH_SCHEMA = 3;
  private static final int FAILED_CALLS_IN_AN_OUTAGE = 12;
  private static final Duration LONGEST_OUTAGE = Duration.ofSeconds(2);

  /** A record that the check has written. */
  record Sent(String which, String key, GenericRecord value) {}

  /** Writes a few records of this schema, and returns the last. */
  Sent send(String which, Schema schema) {
    int id = subject.register(schema);
    List<Sent> all =
        IntStream.range(0, RECORDS_OF_EACH_SCHEMA)
            .mapToObj(_ -> new Sent(which, run.word(), Addresses.at(run.word(), schema)))
            .toList();
    topic.send(
        all.stream()
            .map(it -> topic.record(null, Bytes.of(it.key()), Subject.encode(id, it.value())))
            .toList());
    return all.getLast();
  }

  void requireRead(Sent sent, Schema reader) {
    program.eventually(() -> lineOf(sent.key()).isPresent());
    Optional<Request> unknown =
        proxy.requests().stream()
            .filter(it -> it.path().startsWith("/schemas/ids/"))
            .filter(it -> it.status() != HttpURLConnection.HTTP_OK)
            .findFirst();
    if (unknown.isPresent()) {
      throw seen("The program asked for %s, which no record names.", unknown.get().path())
          .expected("The id is the four bytes after the first, big-endian.")
          .why("With a wrong id, a reader gets no schema, or one of another topic.")
          .lookAt("Step 3: the header.");
    }
    String right = readAs(reader, sent.value()).toString();
    if (!program.output().hasLine(sent.key(), right)) {
      throw seen(
              "%s came out wrong: %s", sent.which(), lineOf(sent.key()).orElse("no line has it."))
          .expected("%s", right)
          .why(
              "The writer's schema says what the bytes hold, and the reader's what the result has.")
          .lookAt("Step 3: the two schemas, and where the payload starts.");
    }
  }

  void requireOneLookUpForEachId() {
    List<Request> all = proxy.requests();
    if (all.stream().anyMatch(it -> Collections.frequency(all, it) >= RECORDS_OF_EACH_SCHEMA)) {
      throw seen("The program looked the same id up again for each record.")
          .expected("One call for each id.")
          .why("It reads no faster than the registry answers, and stops whenever that is down.")
          .lookAt("Step 3: keep what you have looked up.");
    }
  }

  /** It may end, or try again. */
  void requireNothingSkippedInAnOutage(Schema reader) {
    Schema unknown = Addresses.laterVersion(run.word());
    GenericRecord address = Addresses.at(run.word(), unknown);
    String key = run.word();
    program.mayThrow();
    proxy.forget();
    proxy.setDown(true);
    topic.send(null, Bytes.of(key), Subject.encode(subject.register(unknown), address));
    program.eventually(() -> !proxy.requests().isEmpty() || lineOf(key).isPresent());
    run.eventually(
        () ->
            program.hasEnded()
                || lineOf(key).isPresent()
                || proxy.requests().size() >= FAILED_CALLS_IN_AN_OUTAGE,
        LONGEST_OUTAGE);
    boolean asked = !proxy.requests().isEmpty();
    proxy.setDown(false);
    program.await("end or continue after an outage of the registry", () -> isSettled(key));
    Optional<String> line = lineOf(key);
    if (line.isPresent() && !line.get().contains(readAs(reader, address).toString())) {
      throw seen("While the registry was down, a sound record came out as: %s", line.get())
          .expected("The deserializer throws, or waits for the registry.")
          .why("Its offset is then committed, so a short outage loses records for good.")
          .lookAt("Step 3: let the registry's exception through.");
    }
    if (!asked) {
      throw seen("The program read a record of a new id, and did not look that id up.")
          .expected("Each id is looked up when it is first seen.")
          .why("New versions are registered while a reader runs.")
          .lookAt("Step 3: where the writer's schema comes from.");
    }
  }

  /** Its bytes would pass for an address, but for the first. */
  void requireForeignValueRejected() {
    byte[] value =
        Subject.encode(
            subject.register(Addresses.VERSION_2), Addresses.at(run.word(), Addresses.VERSION_2));
    value[0] = 1;
    String key = run.word();
    program.mayThrow();
    topic.send(null, Bytes.of(key), value);
    program.await("end at a value that it cannot read", () -> isSettled(key));
    if (lineOf(key).isPresent()) {
      throw seen("A value that starts with 01 came out as: %s", lineOf(key).orElseThrow())
          .expected("The deserializer throws, unless a value starts with a zero byte.")
          .why("Avro can decode the wrong bytes without an error, and null means a deleted key.")
          .lookAt("Step 3: the first byte.");
    }
  }

  /** After a run of {@link DamagedValues}. */
  void requireCutOffValueRejected() {
    if (!program.output().hasLine(DamagedValues.NOT_READ)) {
      throw seen("A value that ends in the middle of its street was read with no exception.")
          .expected("The deserializer throws.")
          .why("Null means a deleted key, so a damaged record would remove a customer's address.")
          .lookAt("Step 3: let Avro's exception through.");
    }
  }

  private boolean isSettled(String key) {
    return program.hasEnded() || lineOf(key).isPresent();
  }

  private Optional<String> lineOf(String key) {
    return program.output().linesWith("reads", key).stream().findFirst();
  }

  private static GenericRecord readAs(Schema reader, GenericRecord value) {
    byte[] bytes = Subject.encode(0, value);
    int start = Subject.HEADER_BYTES;
    try {
      return new GenericDatumReader<GenericRecord>(value.getSchema(), reader)
          .read(null, DecoderFactory.get().binaryDecoder(bytes, start, bytes.length - start, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
