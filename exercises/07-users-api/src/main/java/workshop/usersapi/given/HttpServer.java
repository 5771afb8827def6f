package workshop.usersapi.given;

import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinException;
import io.javalin.validation.ValidationException;
import java.util.Set;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.Todo;

/** The routes, who may call them and when, and the form of an error. */
public record HttpServer(UserRoutes users, UsersDb db, TopicWatcher watcher) {
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "::1", "[::1]");
  private static final Set<String> READY = Set.of("ok", "degraded");
  private static final String SWAGGER_UI = "/META-INF/resources/webjars/swagger-ui/5.36.0/";

  public Javalin start(Settings settings) {
    String host = settings.get("WORKSHOP_HTTP_HOST").orElse("127.0.0.1");
    int port = settings.httpPort(5001);
    try {
      Javalin server = Javalin.create(config -> configure(config, host)).start(host, port);
      System.out.println("Listening. Try the API at http://" + host + ":" + port + "/swagger");
      return server;
    } catch (JavalinException e) {
      throw new SetupException(e.toString(), "Set WORKSHOP_HTTP_PORT or WORKSHOP_HTTP_HOST.");
    }
  }

  private void configure(JavalinConfig config, String host) {
    config.http.prefer405over404 = true;
    var datesAsNumbers = SerializationFeature.WRITE_DATES_AS_TIMESTAMPS;
    config.jsonMapper(new JavalinJackson().updateMapper(json -> json.disable(datesAsNumbers)));
    var routes = config.routes;
    routes.before(ctx -> refuseOtherSites(ctx, host));
    routes.before("/users*", ctx -> requireReady());
    routes.get("/users", users::list);
    routes.get("/users/{id}", users::get).head("/users/{id}", users::get);
    // A write may wait seconds for Kafka. On the server's own threads, many would starve reads.
    routes.post("/users", ctx -> ctx.async(() -> users.post(ctx)));
    routes.post("/users/batch", ctx -> ctx.async(() -> users.batch(ctx)));
    routes.put("/users/{id}", ctx -> ctx.async(() -> users.put(ctx)));
    routes.delete("/users/{id}", ctx -> ctx.async(() -> users.delete(ctx)));
    routes.get("/healthz", this::health).head("/healthz", this::health);
    routes.get("/", ctx -> ctx.redirect("/swagger"));
    routes.get("/openapi.json", resource("openapi.json", "application/json"));
    routes.get("/swagger", resource("swagger.html", "text/html"));
    routes.get("/swagger/ui.css", resource(SWAGGER_UI + "swagger-ui.css", "text/css"));
    routes.get("/swagger/ui.js", resource(SWAGGER_UI + "swagger-ui-bundle.js", "text/javascript"));
    routes.exception(HttpResponseException.class, HttpServer::problem);
    routes.exception(ValidationException.class, HttpServer::badParameter);
    routes.exception(
        Todo.class, (e, ctx) -> problem(new HttpResponseException(501, e.getMessage()), ctx));
  }

  private static Handler resource(String name, String type) {
    return ctx -> ctx.contentType(type).result(HttpServer.class.getResourceAsStream(name));
  }

  private void requireReady() {
    if (!READY.contains(watcher.status())) {
      throw new HttpResponseException(503, "The cache's status is: " + watcher.status());
    }
  }

  private void health(Context ctx) {
    String status = watcher.status();
    var health = JsonNodeFactory.instance.objectNode().put("status", status);
    health.put("kafka", watcher.reachable ? "reachable" : "unreachable");
    health.put("allChecked", db.loaded);
    health.put("unreadableValues", db.unreadableValues.get());
    health.put("skippedRecords", db.skippedRecords.get());
    health.put("conflictingIds", db.conflictingIds.get());
    ctx.status(READY.contains(status) ? 200 : 503).json(health);
  }

  /** Another site's page can frame ours, aim a browser at us, or point its own name at loopback. */
  private static void refuseOtherSites(Context ctx, String host) {
    String origin = ctx.header("X-Frame-Options", "DENY").header("Origin");
    if ((origin != null && !origin.endsWith("://" + ctx.header("Host")))
        || (LOOPBACK.contains(host) && !LOOPBACK.contains(ctx.req().getServerName()))) {
      throw new HttpResponseException(403, "Requests from or for another site are refused.");
    }
  }

  private static void badParameter(ValidationException e, Context ctx) {
    String name = String.join(", ", e.getErrors().keySet());
    problem(UserRequest.invalid(name, "is not a whole number, or is out of range."), ctx);
  }

  /** In the format of RFC 9457. */
  private static void problem(HttpResponseException e, Context ctx) {
    var body = JsonNodeFactory.instance.objectNode();
    body.put("title", HttpStatus.forStatus(e.getStatus()).getMessage());
    body.put("status", e.getStatus()).put("detail", e.getMessage());
    e.getDetails().forEach(body::put);
    ctx.status(e.getStatus()).json(body).contentType("application/problem+json");
  }
}
