package workshop.schemaregistry.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;
import static workshop.schemaregistry.check.Addresses.VERSION_1;
import static workshop.schemaregistry.check.Addresses.VERSION_2;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.schemaregistry.check.Reading.Sent;
import workshop.support.RegistryConnection;
import workshop.support.TopicSpec;

/** The program talks to a real registry, in which the check registers later versions too. */
public final class SchemaRegistryCheck implements Check {
  private static final TopicSpec ADDRESSES = Check.topic("addresses");

  @Override
  public void demonstrate(Demo demo) {
    demo.showLines(8, "write", "1", "3", "read", "1");
  }

  @Override
  public void judge(Run run) {
    RegistryConnection registry = run.registry().orElseThrow();
    // An earlier attempt may have set a rule for all subjects.
    registry.call("PUT", "/config", "{\"compatibility\":\"NONE\"}");
    // So that no id is the same as its version's number.
    Subject other = new Subject(registry, run.word());
    Schema otherVersion = Addresses.laterVersion(run.word());
    int otherId = other.register(otherVersion);

    ScratchTopic topic = run.topic(ADDRESSES);
    Subject subject = new Subject(registry, topic.name() + "-value");
    RegistryProxy proxy = new RegistryProxy(registry);
    run.afterwards(proxy::close);
    Program program =
        run.program()
            .set(RegistryConnection.URL_VARIABLE, proxy.url())
            .explain(
                "RecordDeserializationException",
                "Avro needs the schema that wrote the bytes, and the payload starts after five of them.",
                "Step 3: the two schemas, the writer's first, and where the payload starts.");
    Writing writing = new Writing(run, program, topic, subject, proxy);
    Reading reading = new Reading(run, program, topic, subject, proxy);
    List<Sent> sent = new ArrayList<>();

    run.behaviour(
        "each value is a zero byte, its schema's id, and Avro",
        () -> {
          program.start("write", "1", "2", "draft").mayThrow().awaitExit();
          writing.requireWireFormat("1", Optional.of(VERSION_1));
          writing.requireWireFormat("2", Optional.of(VERSION_2));
        });
    run.behaviour("registers each schema once", writing::requireOneRegistrationForEachSchema);
    run.behaviour("the registry refuses what would break any version", writing::requireRule);
    run.behaviour("no record of a refused schema is written", writing::requireDraftRefused);
    run.behaviour("threads can share the serializer", writing::requireThreadSafety);
    run.behaviour(
        "an old reader reads every version, and looks each id up once",
        () -> {
          sent.add(reading.send("An address of version 1", VERSION_1));
          sent.add(reading.send("An address of version 2", VERSION_2));
          sent.add(
              reading.send("An address of a later version", Addresses.laterVersion(run.word())));
          proxy.forget();
          program.start("read", "1");
          sent.forEach(each -> reading.requireRead(each, VERSION_1));
          reading.requireOneLookUpForEachId();
        });
    run.behaviour(
        "an outage of the registry loses no record",
        () -> reading.requireNothingSkippedInAnOutage(VERSION_1));
    run.behaviour(
        "version 3 is accepted, has the floor as text, and reads every version",
        () -> {
          program.kill();
          proxy.forget();
          program.start("write", "3", "read", "3");
          program.eventually(() -> program.output().hasLine("reads"));
          writing.requireAccepted();
          Schema three = writing.requireWireFormat("3", Optional.empty());
          if (!Addresses.at("", three).toString().contains("2B")) {
            throw seen("Version 3 has no field for the floor as text.")
                .expected("A field that can hold \"2B\".")
                .why("The registry accepts a schema that changes nothing, too.")
                .lookAt("Step 4: the fields.");
          }
          sent.forEach(each -> reading.requireRead(each, three));
        });
    run.behaviour("rejects a value in another format", reading::requireForeignValueRejected);
    run.behaviour(
        "throws at a value that does not fit its schema",
        () -> {
          program.startThrough(DamagedValues.class).awaitExit();
          writing.requireInvalidValueRefused();
          reading.requireCutOffValueRejected();
        });

    Workload workload =
        Workload.consuming(
                ADDRESSES,
                "record",
                item -> Bytes.of(item.key()),
                item -> Subject.encode(otherId, Addresses.at(item.token(), otherVersion)))
            .arguments("read", "1");
    drills(run, workload)
        .under(KILL, NULL_VALUE, UNREADABLE)
        .require("no address is lost", noneLost(3));
  }
}
