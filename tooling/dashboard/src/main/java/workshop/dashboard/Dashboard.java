package workshop.dashboard;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.workspace.Workspace;
import workshop.workspace.web.Reply;
import workshop.workspace.web.Request;
import workshop.workspace.web.WebServer;

/** Serves the page and its data, read-only and on loopback. */
public final class Dashboard implements AutoCloseable {
  /** One exercise, in the row of progress. */
  public record Exercise(String name, boolean done) {}

  private final WebServer server;
  private final ClusterPoller poller;
  private final Supplier<List<Exercise>> progress;

  /** Port 0 means any that is free. */
  public Dashboard(
      Workspace workspace, Settings settings, int port, Supplier<List<Exercise>> progress) {
    server = new WebServer("dashboard", Port.LOOPBACK_ADDRESS, port);
    this.progress = progress;
    poller = new ClusterPoller(workspace, settings);
    server.serveLocally(this::answer);
  }

  public int port() {
    return server.port();
  }

  public String url() {
    return server.localUrl();
  }

  private Reply answer(Request request) throws IOException {
    Query query = Query.parse(request.rawQuery());
    return switch (request.path()) {
      case "/api/picture" -> Reply.json(poller.picture(query.logRequest()));
      case "/api/progress" -> Reply.json(progress.get());
      case "/api/record" -> {
        Optional<RecordDetail> record =
            poller.record(
                new TopicPartition(query.topic(), query.partition()),
                query.offset(),
                query.withSchemas());
        yield record.isPresent()
            ? Reply.json(record.get())
            : Reply.text(404, "No record can be read at this offset now.");
      }
      case "/" -> Reply.resource(Dashboard.class, "/index.html");
      default -> Reply.resource(Dashboard.class, request.path());
    };
  }

  @Override
  public void close() {
    server.close();
    poller.close();
  }
}
