package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.course.Standing;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.room.Membership;
import workshop.room.RoomLink;
import workshop.workspace.FreePorts;
import workshop.workspace.Workspace;
import workshop.workspace.web.Reply;

/**
 * A full room. Each attendee is played by sending what a guided mode sends, as often. One more has
 * the real link, and changes its progress files. Two pages are played by asking as they do.
 */
final class RoomBenchmark implements Benchmark {
  private static final int ATTENDEES = 200;
  private static final int CHANGES = 300;
  private static final Duration BETWEEN_MESSAGES = Duration.ofSeconds(3);

  /** As in the page's summary.js. */
  private static final Duration BETWEEN_REQUESTS = Duration.ofMillis(300);

  private final int port = FreePorts.range();

  @Override
  public String name() {
    return "room";
  }

  @Override
  public String description() {
    return "the room with 200 attendees, each with every exercise begun and a new verdict every 3 s";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    Process room = sandbox.start(sandbox.launcher("workshop", "room", "--port", "" + port));
    List<String> urls =
        room.inputReader().lines().filter(line -> line.contains("http://")).limit(2).toList();
    String joinUrl = urls.getFirst().replaceAll(".*(http\\S+).*", "$1");
    String code = joinUrl.replaceFirst(".*/", "");
    String instructor = urls.getLast().replaceFirst(".*#", "");
    List<Exercise> exercises = Course.in(sandbox.workspace().root()).exercises();

    Workspace laptop = sandbox.workspace().withState(sandbox.newFolder());
    new Membership(laptop).join(joinUrl, "measured");
    ScheduledExecutorService others = Executors.newScheduledThreadPool(4);
    try (RoomLink _ = new RoomLink(laptop)) {
      List<Future<?>> loops = new ArrayList<>();
      for (int number = 1; number < ATTENDEES; number++) {
        String key = "%064x".formatted(number);
        call("join", key, Map.of("code", code, "name", "attendee " + number));
        long period = BETWEEN_MESSAGES.toMillis();
        loops.add(
            others.scheduleAtFixedRate(
                () -> call("news", key, newsOf(exercises)),
                period * number / ATTENDEES,
                period,
                TimeUnit.MILLISECONDS));
      }
      loops.add(
          others.scheduleWithFixedDelay(
              () -> call("projector", code, null),
              0,
              BETWEEN_REQUESTS.toMillis(),
              TimeUnit.MILLISECONDS));

      List<Double> changes = new ArrayList<>();
      double memory = 0;
      for (int change = 0; change < CHANGES; change++) {
        String behaviour = "change " + change + ".";
        Verdict verdict =
            new Verdict(
                List.of(
                    new Behaviour(
                        behaviour, Behaviour.Status.FAILED, new Diagnosis("", "", "", ""))));
        Progress.of(laptop).record(exercises.getFirst(), exercises.getFirst().attempt(), verdict);
        changes.add(SideBySide.seconds(() -> awaitOnPage(instructor, behaviour)));
        memory = Math.max(memory, sandbox.residentMegabytes(List.of(room.pid())));
      }
      if (loops.stream().anyMatch(Future::isDone)) {
        throw new IllegalStateException("The room refused a message.");
      }
      return List.of(
          Comparison.under(
              "room: a change, slowest of " + CHANGES, Unit.SECONDS, Collections.max(changes), 1),
          Comparison.under("room: resident memory, the most", Unit.MEGABYTES, memory, 150));
    } finally {
      others.shutdownNow();
    }
  }

  private static Map<String, Object> newsOf(List<Exercise> exercises) {
    long now = System.currentTimeMillis();
    String behaviour = "delivers what is still queued when it is stopped";
    List<Standing> standings =
        exercises.stream()
            .map(it -> new Standing(it.name(), Standing.State.FAILING, behaviour, now, now, 0))
            .toList();
    return Map.of(
        "now",
        now,
        "news",
        Map.of("latest", exercises.getFirst().name(), "help", 0, "standings", standings));
  }

  private void awaitOnPage(String key, String text) throws InterruptedException {
    long start = System.nanoTime();
    while (!call("room", key, null).contains(text)) {
      if (Duration.ofNanos(System.nanoTime() - start).toMinutes() > 0) {
        throw new IllegalStateException("The room never showed " + text);
      }
      Thread.sleep(BETWEEN_REQUESTS.toMillis());
    }
  }

  private String call(String path, String key, @Nullable Object message) {
    try {
      var connection =
          URI.create("http://127.0.0.1:" + port + "/api/" + path)
              .toURL()
              .openConnection(Proxy.NO_PROXY);
      connection.setRequestProperty("Authorization", "Bearer " + key);
      if (message != null) {
        connection.setDoOutput(true);
        connection.getOutputStream().write(Reply.json(message).body());
      }
      try (InputStream body = connection.getInputStream()) {
        return new String(body.readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
