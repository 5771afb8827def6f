package workshop.usersapi.http;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import io.javalin.util.JavalinLogger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.support.Todo;
import workshop.usersapi.UsersDb;
import workshop.usersapi.UsersDbLoaderMonitor;
import workshop.usersapi.given.CacheFaults;
import workshop.usersapi.given.InvalidFieldException;
import workshop.usersapi.given.UsersTopic;
import workshop.usersapi.given.UsersWriter;
import workshop.usersapi.given.WriteFailedException;

/** The server: its routes, who may call them and when, and the answer to each failure. */
public final class HttpServer implements AutoCloseable {
  private static final int DEFAULT_PORT = 5001;
  private static final Set<String> LOOPBACK_NAMES =
      Set.of("localhost", Port.LOOPBACK, "::1", "[::1]");

  private final UsersDb db;
  private final UsersDbLoaderMonitor monitor;
  private final UsersTopic topic;
  private final boolean loopbackOnly;
  private final Javalin javalin;

  private HttpServer(
      String host, UsersDb db, UsersDbLoaderMonitor monitor, UsersTopic topic, UsersWriter writer) {
    this.db = db;
    this.monitor = monitor;
    this.topic = topic;
    this.loopbackOnly = LOOPBACK_NAMES.contains(host);
    this.javalin = Javalin.create(config -> configure(config, new UserRoutes(db, writer)));
  }

  public static HttpServer start(
      Settings settings,
      UsersDb db,
      UsersDbLoaderMonitor monitor,
      UsersTopic topic,
      UsersWriter writer) {
    String host = settings.get("WORKSHOP_HTTP_HOST").orElse(Port.LOOPBACK);
    int port = settings.httpPort(DEFAULT_PORT);
    String address = TerminalText.printable(host) + ":" + port;
    // Javalin would log the failure that we explain below.
    JavalinLogger.enabled = false;
    HttpServer server = new HttpServer(host, db, monitor, topic, writer);
    try {
      server.javalin.start(host, port);
    } catch (JavalinException e) {
      throw new SetupException(
          "Cannot listen on " + address + ": the port is taken, or the host is not this machine.",
          "Stop what listens there, or set WORKSHOP_HTTP_PORT or WORKSHOP_HTTP_HOST.");
    }
    JavalinLogger.enabled = true;
    System.out.println("Listening. Try the API at http://" + address + "/swagger");
    return server;
  }

  private void configure(JavalinConfig config, UserRoutes users) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.http.defaultContentType = "application/json";
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.http.prefer405over404 = true;

    RoutesConfig routes = config.routes;
    routes.before(this::refuseOtherSites);
    List<String> known = new ArrayList<>();
    config.events.handlerAdded(route -> known.add(route.getHttpMethod() + " " + route.getPath()));
    routes.get("/users/{id}", whenReady(users::get));
    routes.get("/users", whenReady(users::list));
    routes.post("/users", write(users::post));
    routes.post("/users/batch", write(users::batch));
    routes.put("/users/{id}", write(users::put));
    routes.delete("/users/{id}", write(users::delete));
    routes.get("/healthz", this::health);
    // Left to Javalin, a probe that uses HEAD would get 200 whatever our health.
    routes.head("/healthz", this::health);
    routes.head("/users/{id}", whenReady(users::get));
    routes.head("/users", whenReady(ctx -> {}));
    ApiDocs.addTo(routes);

    routes.exception(Problem.class, Problem::answer);
    routes.exception(
        InvalidFieldException.class,
        (e, ctx) ->
            new Problem(HttpStatus.BAD_REQUEST, describe(e)).with("field", e.field()).answer(ctx));
    // Only the router throws this, for a path or a method that it does not know.
    routes.exception(
        HttpResponseException.class,
        (e, ctx) ->
            new Problem(HttpStatus.forStatus(e.getStatus()), describe(e))
                .with("routes", String.join(", ", known))
                .answer(ctx));
    routes.exception(
        Todo.class, (e, ctx) -> new Problem(HttpStatus.NOT_IMPLEMENTED, describe(e)).answer(ctx));
    routes.exception(
        WriteFailedException.class,
        (e, ctx) ->
            new Problem(HttpStatus.SERVICE_UNAVAILABLE, describe(e))
                .with("outcome", e.isOutcomeUnknown() ? "unknown" : "not-written")
                .answer(ctx));
  }

  /** A write may wait seconds for Kafka. On the server's own threads, many would starve reads. */
  private Handler write(Handler route) {
    return whenReady(ctx -> ctx.async(() -> route.handle(ctx)));
  }

  private Handler whenReady(Handler route) {
    return ctx -> {
      if (!monitor.isReady()) {
        throw new Problem(
            HttpStatus.SERVICE_UNAVAILABLE,
            monitor.hasFailed()
                ? "The cache no longer follows its topic."
                : "The cache is still loading.");
      }
      route.handle(ctx);
    };
  }

  private void health(Context ctx) {
    boolean ready = monitor.isReady();
    boolean reachable = topic.isReachable();
    String whyNotReady = monitor.hasFailed() ? "failed" : "loading";
    CacheFaults.Counts faults = db.faults().counts();
    ObjectNode health = JsonNodeFactory.instance.objectNode();
    health.put("status", !ready ? whyNotReady : reachable ? "ok" : "degraded");
    health.put("kafka", reachable ? "reachable" : "unreachable");
    health.put("allChecked", db.isAllChecked());
    health.put("unreadableValues", faults.unreadableValues());
    health.put("skippedRecords", faults.skippedRecords());
    health.put("conflictingIds", faults.conflictingIds());
    ctx.status(ready ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE).result(health.toString());
  }

  /** A page on another site can aim the user's browser at us, or point its own name at loopback. */
  private void refuseOtherSites(Context ctx) {
    if (loopbackOnly && !LOOPBACK_NAMES.contains(ctx.req().getServerName())) {
      throw new Problem(HttpStatus.FORBIDDEN, "Call this server as localhost or 127.0.0.1.");
    }
    String origin = ctx.header("Origin");
    if (origin != null && !origin.endsWith("://" + ctx.header("Host"))) {
      throw new Problem(HttpStatus.FORBIDDEN, "Pages from other origins may not use this API.");
    }
  }

  private static String describe(Exception failure) {
    return String.valueOf(failure.getMessage());
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
