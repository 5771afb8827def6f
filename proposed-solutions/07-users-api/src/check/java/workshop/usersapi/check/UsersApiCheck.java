package workshop.usersapi.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SEND_THROWS;
import static workshop.checks.drills.Invariants.confirmedMeansStored;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.checks.drills.Item;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.fixtures.Users;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;
import workshop.support.User;
import workshop.usersapi.check.Api.Answer;
import workshop.workspace.FreePorts;

public final class UsersApiCheck implements Check {
  static final TopicSpec TOPIC = Check.topic("kafka-exercise-user-data-topic");

  /** A fetch of this size holds one of the two bulky users, or a few ordinary ones. */
  private static final int FETCH_BYTES = 1000;

  private static final int BULKY_NAME_LENGTH = 600;

  private static final Duration TO_START = Duration.ofSeconds(10);

  /** Long enough for a program that does not wait for the broker to show it. */
  private static final Duration SLOW_BROKER = Duration.ofMillis(120);

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("users-api-data", 100);
    Api api = new Api(FreePorts.range());
    Program program = demo.start(demo.run().program().set("WORKSHOP_HTTP_PORT", api.port()));
    program.await("become ready", () -> api.get("/healthz").status() == 200);
    demo.show(program);
    String joan =
        "{\"Id\":1,\"FirstName\":\"Joan\",\"LastName\":\"Sampson\",\"DateOfBirth\":\"1998-06-19T15:00:00+00:00\"}";
    show(demo, api, "GET", "/users/1", "");
    show(demo, api, "PUT", "/users/1", joan);
    show(demo, api, "DELETE", "/users/1", "");
    show(demo, api, "GET", "/users/1", "");
    program.stop();
  }

  private static void show(Demo demo, Api api, String method, String path, String json) {
    Answer answer = api.call(method, path, json);
    demo.say("$ " + method + " " + path);
    demo.say(answer.status() + " " + answer.body());
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    BrokerProxy proxy = run.proxy();
    Api api = new Api(FreePorts.range());
    Program program =
        run.program()
            .through(proxy)
            .set("WORKSHOP_HTTP_PORT", api.port())
            .config("max.partition.fetch.bytes", FETCH_BYTES)
            .explain(
                "InvalidGroupIdException",
                "In a group, each instance would get only some partitions, and resume from a"
                    + " commit with an empty cache.",
                "Step 1: the other way to give a consumer its partitions.")
            .explain(
                "position for partitions assigned to this consumer",
                "The consumer does not have every partition. Each call to assign() replaces the"
                    + " partitions of the call before.",
                "Step 1: what you give to assign(), and how often you call it.")
            .explain(
                "NoOffsetForPartitionException",
                "A cache starts empty, so it must read from the very beginning each time.",
                "Step 1: where the consumer starts.")
            .explain(
                "the value is null",
                "A null value is a tombstone: that user has been deleted.",
                "Step 2: the case of a null value.");
    judgeReads(run, topic, proxy, api, program);
    judgeWrites(run, topic, proxy, api, program);

    Workload workload =
        Workload.producing(TOPIC, "write", 3)
            .markedBy(item -> item.index() == 2 ? Workload.TOMBSTONE : item.token())
            .serving((port, items, confirmed) ->
                postTwoAndDeleteOne(run, new Api(port), items, confirmed));
    drills(run, workload)
        .under(SEND_REFUSED, SEND_THROWS, HANG)
        .require(
            "a write that is confirmed is stored",
            confirmedMeansStored("Steps 4 and 5: what you do with the result of each send."));
  }

  private static void postTwoAndDeleteOne(
      Run run, Api api, List<Item> items, Consumer<List<Item>> confirmed) {
    run.clock().cancelledBy(() -> false).until(() -> api.get("/healthz").status() == 200, TO_START);
    List<Item> posted = items.subList(0, 2);
    String batch =
        posted.stream().map(Users::of).map(Users::json).collect(Collectors.joining(",", "[", "]"));
    if (api.call("POST", "/users/batch", batch).status() == 200) {
      confirmed.accept(posted);
    }
    if (api.call("DELETE", "/users/" + Users.of(posted.get(0)).id(), "").status() == 200) {
      confirmed.accept(items.subList(2, 3));
    }
  }

  /** No answer is not a wrong answer: the program may be starting, or ending with an exception. */
  private static int health(Program program, Api api) {
    AtomicInteger status = new AtomicInteger();
    program.await(
        "answer on /healthz", () -> status.updateAndGet(last -> api.get("/healthz").status()) != 0);
    return status.get();
  }

  private static void judgeReads(
      Run run, ScratchTopic topic, BrokerProxy proxy, Api api, Program program) {
    User outdated = Users.random(run);
    User updated = new User(outdated.id(), run.word(), run.word(), outdated.dateOfBirth());
    User deleted = Users.random(run);
    User bulky = Users.named(run, "a".repeat(BULKY_NAME_LENGTH), run.word());
    User last = Users.named(run, "z".repeat(BULKY_NAME_LENGTH), run.word());
    User transactional = Users.random(run);
    // The program's map of end offsets has this order too. A loop that ends early misses the last.
    List<Integer> order =
        topic.endOffsets().keySet().stream().map(TopicPartition::partition).toList();
    int small = order.get(0);
    int large = order.get(2);
    RecordMetadata endOfFirst =
        topic
            .send(
                List.of(
                    Users.record(topic, small, outdated),
                    Users.record(topic, small, deleted),
                    Users.record(topic, small, updated),
                    topic.record(small, Bytes.ofLong(deleted.id()), null)))
            .get(3);
    topic.send(List.of(Users.record(topic, large, bulky)));
    RecordMetadata endOfSecond = topic.send(List.of(Users.record(topic, large, last))).get(0);
    topic.sendInTransaction(List.of(Users.record(topic, order.get(1), transactional)));

    run.behaviour(
        "reads: is not ready before it has fetched anything",
        () -> {
          proxy.hold(ApiKeys.FETCH);
          program.start().await("fetch from the topic", () -> proxy.isHolding(ApiKeys.FETCH));
          health(program, api);
          program.outlasts(SLOW_BROKER);
          if (health(program, api) != 503) {
            throw seen("No record had arrived yet, and /healthz said that the API was ready.")
                .expected("503 until the topic is loaded.")
                .why(
                    "A load balancer would send it requests, and it would answer 404 for real users.")
                .lookAt("Step 1: the offsets that you return. Step 3: what you compare them with.");
          }
        });

    run.behaviour(
        "reads: is not ready while one partition has a record left",
        () -> {
          // The end offsets are noted by now, so this takes a position past one of them.
          topic.send(List.of(Users.record(topic, small, Users.random(run))));
          proxy.holdAfter(1, ApiKeys.FETCH);
          Consuming.awaitPolled(program, endOfFirst);
          program.outlasts(SLOW_BROKER);
          if (health(program, api) != 503) {
            throw seen("One partition was loaded, another had a record left, and the API was ready.")
                .expected("503 until every partition is at its end offset.")
                .why("Partitions differ in size, so the users of the larger ones would be missing.")
                .lookAt(
                    "Step 3: whether it asks about any partition or all, and the comparison. A position and an end offset both name the next record.");
          }
        });

    run.behaviour(
        "reads: becomes ready, despite new records and a transaction marker",
        () -> {
          proxy.release(ApiKeys.FETCH);
          Consuming.awaitPolled(program, endOfSecond);
          if (!program.beforeItIsIdle(() -> api.get("/healthz").status() == 200)) {
            throw neverReady(run, topic, api, program);
          }
        });

    run.behaviour(
        "reads: serves each user's latest record, and no deleted user",
        () -> {
          for (User user : List.of(updated, bulky, last, transactional)) {
            Answer answer = api.get("/users/" + user.id());
            if (!answer.body().contains(user.lastName())) {
              throw seen(
                      "GET /users/%d answered %d, without the user's latest name.",
                      user.id(), answer.status())
                  .expected("200, with the last value that the topic has for that key.")
                  .why("In a compacted topic, each record replaces all earlier ones with its key.")
                  .lookAt("Step 2: what you put into db, and when.");
            }
          }
          if (api.get("/users/" + deleted.id()).status() != 404) {
            throw seen("A user whose last record is a tombstone is still served.")
                .expected("404.")
                .why(
                    "After compaction, a restarted instance would not have that user. This one would.")
                .lookAt("Step 2: the case of a null value.");
          }
        });
  }

  /** One more record in each partition shows which way the comparison is wrong. */
  private static Failure neverReady(Run run, ScratchTopic topic, Api api, Program program) {
    topic
        .send(
            topic.partitions().stream()
                .map(partition -> Users.record(topic, partition.partition(), Users.random(run)))
                .toList())
        .forEach(record -> Consuming.awaitPolled(program, record));
    if (program.beforeItIsIdle(() -> api.get("/healthz").status() == 200)) {
      return seen("With every record polled, the API answered 503 until more were written.")
          .expected("Ready, once each position has reached its end offset.")
          .why("On a quiet topic it would never start. An end offset has no record yet.")
          .lookAt("Step 3: the comparison.")
          .timedOut();
    }
    return seen("Every record has been polled, and the API still answers 503.")
        .expected("Ready, once each position is at its end offset or past it.")
        .why(
            "Records are written during the load, as in this check, so one poll can take a"
                + " position past the end offset. The instance would then never start.")
        .lookAt("Step 3: the comparison.");
  }

  private static void judgeWrites(
      Run run, ScratchTopic topic, BrokerProxy proxy, Api api, Program program) {
    List<User> users = List.of(Users.random(run), Users.random(run), Users.random(run));
    String path = "/users/" + users.get(0).id();

    run.behaviour(
        "writes: sends a whole batch, then waits for the acknowledgements",
        () -> {
          proxy.hold(ApiKeys.PRODUCE);
          String batch = users.stream().map(Users::json).collect(Collectors.joining(",", "[", "]"));
          CompletableFuture<Answer> answer = api.inBackground("POST", "/users/batch", batch);
          program.await("send a record", () -> program.clients().sent() > 0 || answer.isDone());
          if (!program.beforeItIsIdle(() -> program.clients().sent() >= users.size())) {
            throw seen(
                    "With the broker slow to answer, %d of %d users had been sent.",
                    program.clients().sent(), users.size())
                .expected("All are sent before the first wait.")
                .why("A wait after each send costs a round trip for every user of a batch.")
                .lookAt("Step 4: where you call get().");
          }
          requireAnswerAfterAcknowledgement(program, proxy, answer, "a user was stored", "Step 4");
        });

    run.behaviour(
        "writes: stores each user under its id, and reads it back immediately",
        () -> {
          List<ConsumerRecord<byte[], byte[]>> records = topic.records();
          for (User user : users) {
            if (records.stream().noneMatch(record -> hasKey(record, user))
                || !api.get("/users/" + user.id()).body().contains(user.lastName())) {
              throw seen("User %d was posted, and is not there under that key.", user.id())
                  .expected("A record whose key is the id, and its acknowledgement returned.")
                  .why(
                      "The key says which user a record replaces. Without it, readers skip the record.")
                  .lookAt("Step 4: the record's key, and what you return.");
            }
          }
        });

    run.behaviour(
        "writes: deletes with a tombstone, and waits for its acknowledgement",
        () -> {
          proxy.hold(ApiKeys.PRODUCE);
          CompletableFuture<Answer> answer = api.inBackground("DELETE", path, "");
          program.await("send a record", () -> proxy.isHolding(ApiKeys.PRODUCE) || answer.isDone());
          requireAnswerAfterAcknowledgement(program, proxy, answer, "a user was deleted", "Step 5");
          if (topic.records().stream()
                  .noneMatch(record -> hasKey(record, users.get(0)) && record.value() == null)
              || api.get(path).status() != 404) {
            throw seen("After DELETE, the topic has no tombstone for user %d.", users.get(0).id())
                .expected("A record with that key and a null value.")
                .why(
                    "Only a tombstone reaches the other instances, and lets compaction forget the user.")
                .lookAt("Step 5: the record's key and value.");
          }
        });
  }

  private static void requireAnswerAfterAcknowledgement(
      Program program,
      BrokerProxy proxy,
      CompletableFuture<Answer> answer,
      String claim,
      String step) {
    program.outlasts(SLOW_BROKER);
    if (answer.isDone() && answer.join().status() / 100 == 2) {
      throw seen("The API said that %s while the record had not even reached the broker.", claim)
          .expected("No answer until the brokers have acknowledged it.")
          .why("If the send then fails, the caller relies on a write that never happened.")
          .lookAt(step + ": what send() returns, and what you do with it.");
    }
    proxy.release(ApiKeys.PRODUCE);
    program.await("answer the request", answer::isDone);
    if (answer.join().status() != 200) {
      throw seen("The API answered %d: %s", answer.join().status(), answer.join().body())
          .expected("200.")
          .why("The broker was there, so the request should have succeeded.")
          .lookAt(step + ": the record that you send, and what you return.");
    }
  }

  private static boolean hasKey(ConsumerRecord<byte[], byte[]> record, User user) {
    return Arrays.equals(record.key(), Bytes.ofLong(user.id()));
  }
}
