package workshop.usersapi.given;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import workshop.support.User;
import workshop.usersapi.UsersProducer;

/** What each route under /users does. */
public record UserRoutes(UsersDb db, UsersProducer producer) {
  private static final String CONFLICT = "The id has records in several partitions.";
  private static final int WRITE_TIMEOUT_MS = 4500;
  // The producer's timeouts are for each record. Only another thread can limit a whole batch.
  private static final ExecutorService SENDERS = Executors.newCachedThreadPool();

  void get(Context ctx) {
    long id = ctx.pathParamAsClass("id", Long.class).get();
    UsersDb.Entry entry = db.entries.get(id);
    refuseConflict(id);
    if (entry == null || entry.user() == null) {
      throw new HttpResponseException(404, "There is no user " + id + ".");
    }
    ctx.json(entry.user());
  }

  void list(Context ctx) {
    Long after = ctx.queryParamAsClass("after", Long.class).getOrNull();
    var limit = ctx.queryParamAsClass("limit", Long.class).check(n -> n > 0, "too low");
    var entries = after == null ? db.entries : db.entries.tailMap(after, false);
    var listed = entries.entrySet().stream().map(it -> listed(it.getKey(), it.getValue()));
    ctx.writeJsonStream(listed.filter(it -> it != null).limit(limit.getOrDefault(Long.MAX_VALUE)));
  }

  private static @Nullable Object listed(long id, UsersDb.Entry entry) {
    return entry.equals(UsersDb.CONFLICT) ? Map.of("id", id, "conflict", CONFLICT) : entry.user();
  }

  void post(Context ctx) throws InterruptedException {
    UserRequest request = UserRequest.bind(ctx, UserRequest.class);
    User user = request.toUser(request.id(), "");
    write(ctx.status(201), List.of(user.id()), () -> producer.store(List.of(user)), user);
    ctx.header("Location", "/users/" + user.id());
  }

  void put(Context ctx) throws InterruptedException {
    long id = ctx.pathParamAsClass("id", Long.class).get();
    User user = UserRequest.bind(ctx, UserRequest.class).toUser(id, "");
    write(ctx, List.of(id), () -> producer.store(List.of(user)), user);
  }

  void batch(Context ctx) throws InterruptedException {
    List<User> users = new ArrayList<>();
    for (UserRequest request : UserRequest.bind(ctx, UserRequest[].class)) {
      String place = "[" + users.size() + "]";
      users.add(UserRequest.present(request, place).toUser(request.id(), place + "."));
    }
    if (users.size() > 10_000) {
      throw new HttpResponseException(413, "A batch holds at most 10000 users.");
    }
    List<Long> ids = users.stream().map(User::id).toList();
    write(ctx, ids, () -> producer.store(users), Map.of("stored", users.size()));
  }

  void delete(Context ctx) throws InterruptedException {
    long id = ctx.pathParamAsClass("id", Long.class).get();
    write(ctx, List.of(id), () -> List.of(producer.delete(id)), Map.of("deleted", id));
  }

  /** Read-your-writes: a write succeeds once the brokers have it and the cache has read it back. */
  private void write(Context ctx, List<Long> ids, Callable<List<RecordMetadata>> send, Object body)
      throws InterruptedException {
    long deadline = System.nanoTime() + MILLISECONDS.toNanos(WRITE_TIMEOUT_MS);
    try {
      for (RecordMetadata ack : SENDERS.invokeAny(List.of(send), WRITE_TIMEOUT_MS, MILLISECONDS)) {
        if (!db.await(ack.partition(), ack.offset() + 1, deadline)) {
          String detail = "Stored, but not readable yet. It may be behind an open transaction.";
          ctx.status(202).json(Map.of("visible", false, "detail", detail));
          return;
        }
      }
    } catch (ExecutionException | TimeoutException e) {
      if (e.getCause() instanceof RuntimeException bug && !(bug instanceof KafkaException)) {
        throw bug;
      }
      String detail = "Kafka did not acknowledge the write, but may have stored it: " + e;
      throw new HttpResponseException(503, detail, Map.of("outcome", "unknown"));
    }
    ids.forEach(this::refuseConflict);
    ctx.json(body);
  }

  private void refuseConflict(long id) {
    if (UsersDb.CONFLICT.equals(db.entries.get(id))) {
      throw new HttpResponseException(409, "User " + id + ": " + CONFLICT);
    }
  }
}
