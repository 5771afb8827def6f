package workshop.agent.drills;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.Channel.Message;
import workshop.agent.drills.Channel.Signal;
import workshop.support.Platform;
import workshop.support.Port;
import workshop.support.Processes;

/**
 * Runs a program whenever the harness says so. A new JVM costs ten times as much as a drill, so
 * this one is kept for as long as each run leaves nothing behind. It ends with its connection to
 * the harness.
 */
public final class HostMain {
  /** A system property: the texts, one to a line, by which a printed record is known. */
  public static final String MARKERS = "workshop.drill.markers";

  private static final AtomicLong QUESTIONS = new AtomicLong();
  private static final Map<String, CompletableFuture<Boolean>> UNANSWERED =
      new ConcurrentHashMap<>();
  private static volatile @Nullable Channel channel;

  private HostMain() {}

  /** Arguments: the harness's port, and the folder of the program's classes. */
  public static void main(String[] args) throws IOException {
    Platform.ignoreUsersLocale();
    LibraryClasses.define(Path.of(args[1], LibraryClasses.FOLDER));
    Channel harness = new Channel(new Socket(Port.LOOPBACK_ADDRESS, Integer.parseInt(args[0])));
    channel = harness;
    ProgramRun run = null;
    try {
      while (true) {
        Message message = harness.receive();
        List<String> fields = message.fields();
        switch (message.signal()) {
          case SET -> System.setProperty(fields.get(0), fields.get(1));
          case RUN -> run = ProgramRun.start(Path.of(args[1]), fields);
          case STOP -> Objects.requireNonNull(run).requestStop();
          case DISCARD -> Objects.requireNonNull(run).discard();
          case ANSWER ->
              Objects.requireNonNull(UNANSWERED.remove(fields.get(0)))
                  .complete(Boolean.valueOf(fields.get(1)));
          default -> throw new IllegalArgumentException(message + " is not for a host");
        }
      }
    } finally {
      Processes.halt();
    }
  }

  static void tell(Signal signal, Object... fields) {
    Objects.requireNonNull(channel).send(signal, List.of(fields));
  }

  /** Holds this thread until the harness answers. False means that the step is to fail. */
  static boolean ask(Signal signal, List<?> fields) {
    String number = Long.toString(QUESTIONS.incrementAndGet());
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    UNANSWERED.put(number, answer);
    List<Object> question = new ArrayList<>(List.of(number));
    question.addAll(fields);
    Objects.requireNonNull(channel).send(signal, question);
    return answer.join();
  }
}
