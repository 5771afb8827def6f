package workshop.checks.drills;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import workshop.agent.drills.Channel.Message;
import workshop.agent.drills.Channel.Signal;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Step.Fate;
import workshop.checks.harness.Collaborator.Call;
import workshop.checks.harness.Output;

/** The program in a drill, from one start to its end. Once that has come, nothing more counts. */
public final class Instance {
  private static final int MAX_LINES = 2000;

  final int number;
  final boolean isSecondMember;
  final RequestRecorder recorder;

  /** What it has done its work on, and has not had to give up since. */
  final Set<Item> handled = ConcurrentHashMap.newKeySet();

  private final Scene scene;
  private final Host host;
  private final Output output = new Output();
  private final AtomicInteger lines = new AtomicInteger();
  private final AtomicInteger openClients = new AtomicInteger();
  private volatile CompletableFuture<Boolean> awake = CompletableFuture.completedFuture(true);
  private CompletableFuture<?> calls = new CompletableFuture<>();
  private volatile boolean running = true;
  private volatile boolean stopRequested;
  private volatile boolean stopping;
  private volatile boolean killed;
  private volatile int status;

  Instance(Scene scene, Host host, int number, boolean isSecondMember) {
    this.scene = scene;
    this.host = host;
    this.number = number;
    this.isSecondMember = isSecondMember;
    this.recorder = new RequestRecorder(scene, this);
  }

  public Output output() {
    return output;
  }

  /** Only for one that {@link #endedByItself}. */
  public int status() {
    return status;
  }

  public boolean endedByItself() {
    return !running && !stopRequested && !killed;
  }

  public boolean closedItsClients() {
    return openClients.get() <= 0;
  }

  public Set<String> transactionalIds() {
    return recorder.transactionalIds;
  }

  boolean isRunning() {
    return running;
  }

  boolean isStopping() {
    return stopping || !running;
  }

  synchronized void requestStop() {
    if (running) {
      stopRequested = true;
      host.send(Signal.STOP, List.of());
    }
  }

  /** From outside, a program whose every connection is cut at once is a killed one. */
  void kill() {
    boolean wasRunning;
    synchronized (this) {
      wasRunning = running;
      killed |= running;
      running = false;
    }
    wake();
    recorder.close();
    if (wasRunning) {
      host.send(Signal.DISCARD, List.of());
    }
  }

  /** Until {@link #wake}, none of its steps or requests gets anywhere. */
  void pause() {
    awake = new CompletableFuture<>();
  }

  boolean isPaused() {
    return !awake.isDone();
  }

  void wake() {
    awake.complete(true);
  }

  void awaitWaking() {
    awake.join();
  }

  synchronized void ended(int exitStatus) {
    if (running) {
      status = exitStatus;
      if (!stopRequested) {
        scene.history.add(new Entry(Kind.ENDED, number, List.of(), "status " + status));
      }
      running = false;
    }
  }

  synchronized void note(Kind kind, List<Item> items) {
    if (running && !items.isEmpty()) {
      scene.history.add(new Entry(kind, number, items, ""));
    }
  }

  void beCalled(Workload.Caller caller, int port) {
    calls =
        CompletableFuture.runAsync(
            () -> caller.call(port, scene.topics.items(), items -> note(Kind.ACCEPTED, items)));
  }

  boolean hasBeenCalled() {
    return calls.isDone();
  }

  /** Completes when the step may go on, or is to fail. */
  CompletableFuture<Fate> reach(Step step) {
    return running
        ? scene.gate.reach(this, step).thenCompose(fate -> awake.thenApply(woken -> fate))
        : CompletableFuture.completedFuture(Fate.FAIL);
  }

  void receive(Message message) {
    List<String> fields = message.fields();
    switch (message.signal()) {
      case PRINTING -> {
        List<Item> printed = scene.workload.consumes ? scene.itemsIn(fields.get(1)) : List.of();
        if (printed.isEmpty() || scene.workload.answer != null) {
          answer(fields, true);
        } else {
          work(printed, List.of(), succeeded -> answer(fields, succeeded));
        }
      }
      case POLLED -> {
        if (fields.get(1).equals(scene.topics.input().name())) {
          int partition = Integer.parseInt(fields.get(2));
          List<String> offsets = fields.subList(3, fields.size());
          note(
              Kind.POLLED,
              scene.items(partition, offset -> offsets.contains(Long.toString(offset))));
        }
        answer(fields, true);
      }
      case SENDING -> {
        List<Item> given = scene.itemsIn(fields.get(1));
        note(Kind.GIVEN_TO_SEND, given);
        var unused =
            reach(new Step(Step.Kind.CALL_TO_SEND, given))
                .thenAccept(
                    fate -> {
                      note(Kind.FAILED, fate == Fate.FAIL ? given : List.of());
                      answer(fields, fate != Fate.FAIL);
                    });
      }
      case LINE -> {
        if (running && lines.incrementAndGet() <= MAX_LINES) {
          output.add(fields.get(0));
        }
      }
      case CLIENT_OPENED -> openClients.incrementAndGet();
      case CLIENT_CLOSED -> openClients.addAndGet(running ? -1 : 0);
      case STOPPING -> stopping = true;
      case ENDED -> ended(Integer.parseInt(fields.get(0)));
      default -> throw new IllegalArgumentException(message + " is not from a program");
    }
  }

  void receive(Call call) {
    String answer = scene.workload.answer;
    if (answer == null) {
      scene.source.receive(call, this);
      return;
    }
    work(
        scene.itemsIn(String.join(" ", call.request())),
        call.request(),
        succeeded -> {
          if (succeeded) {
            call.answer(answer);
          } else {
            call.fail();
          }
        });
  }

  private void work(List<Item> items, List<String> request, Consumer<Boolean> outcome) {
    var unused =
        reach(new Step(Step.Kind.WORK, items))
            .thenApply(fate -> takeEffect(items, request, fate))
            .thenAccept(outcome);
  }

  private synchronized boolean takeEffect(List<Item> items, List<String> request, Fate fate) {
    if (!running || fate == Fate.FAIL) {
      note(Kind.FAILED, items);
      return false;
    }
    note(scene.isNewToTheService(request) ? Kind.WORKED : Kind.IGNORED, items);
    if (fate == Fate.PROCEED) {
      handled.addAll(items);
    }
    return fate == Fate.PROCEED;
  }

  private void answer(List<String> question, boolean mayGoOn) {
    host.send(Signal.ANSWER, List.of(question.get(0), mayGoOn));
  }
}
