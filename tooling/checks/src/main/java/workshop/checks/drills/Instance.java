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
import workshop.checks.drills.Step.Decision;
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

  private final DrillContext context;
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

  Instance(DrillContext context, Host host, int number, boolean isSecondMember) {
    this.context = context;
    this.host = host;
    this.number = number;
    this.isSecondMember = isSecondMember;
    this.recorder = new RequestRecorder(context, this);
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

  /** From outside, a program whose every connection is cut immediately is a killed one. */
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
        context.history.add(new Entry(Kind.ENDED, number, List.of(), "status " + status));
      }
      running = false;
    }
  }

  synchronized void note(Kind kind, List<Item> items) {
    if (running && !items.isEmpty()) {
      context.history.add(new Entry(kind, number, items, ""));
    }
  }

  void beCalled(Workload.Caller caller, int port) {
    calls =
        CompletableFuture.runAsync(
            () -> caller.call(port, context.topics.items(), items -> note(Kind.ACCEPTED, items)));
  }

  boolean hasBeenCalled() {
    return calls.isDone();
  }

  /** Completes when the step may continue, or is to fail. */
  CompletableFuture<Decision> reach(Step step) {
    return running
        ? context.gate.reach(this, step).thenCompose(decision -> awake.thenApply(woken -> decision))
        : CompletableFuture.completedFuture(Decision.FAIL);
  }

  void receive(Message message) {
    List<String> fields = message.fields();
    switch (message.signal()) {
      case PRINTING -> {
        List<Item> printed = context.workload.consumes ? context.itemsIn(fields.get(1)) : List.of();
        if (printed.isEmpty() || context.workload.answer != null) {
          answer(fields, true);
        } else {
          work(printed, List.of(), succeeded -> answer(fields, succeeded));
        }
      }
      case POLLED -> {
        if (fields.get(1).equals(context.topics.input().name())) {
          int partition = Integer.parseInt(fields.get(2));
          List<String> offsets = fields.subList(3, fields.size());
          note(
              Kind.POLLED,
              context.items(partition, offset -> offsets.contains(Long.toString(offset))));
        }
        answer(fields, true);
      }
      case SENDING -> {
        List<Item> given = context.itemsIn(fields.get(1));
        note(Kind.GIVEN_TO_SEND, given);
        var _ =
            reach(new Step(Step.Kind.CALL_TO_SEND, given))
                .thenAccept(decision -> {
                  note(Kind.FAILED, decision == Decision.FAIL ? given : List.of());
                  answer(fields, decision != Decision.FAIL);
                });
      }
      case RUNNING_SQL -> {
        var _ =
            context
                .databaseWork
                .orElseThrow()
                .reach(this, fields.get(1), Boolean.parseBoolean(fields.get(2)))
                .thenAccept(runs -> answer(fields, runs));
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
    String answer = context.workload.answer;
    if (answer == null) {
      context.databaseWork.ifPresentOrElse(
          work -> work.receive(call, this), () -> context.source.receive(call, this));
      return;
    }
    work(
        context.itemsIn(String.join(" ", call.request())),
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
    boolean isRetry = context.isRetry(items);
    boolean fails =
        items.stream().anyMatch(item -> context.workload.serviceFailsFor(item, isRetry));
    var _ =
        reach(new Step(isRetry ? Step.Kind.RETRY : Step.Kind.WORK, items))
            .thenApply(decision -> fails && decision == Decision.PROCEED ? Decision.FAIL : decision)
            .thenApply(decision -> takeEffect(items, request, decision))
            .thenAccept(outcome);
  }

  private synchronized boolean takeEffect(
      List<Item> items, List<String> request, Decision decision) {
    if (!running || decision == Decision.FAIL) {
      note(Kind.FAILED, items);
      return false;
    }
    note(context.isNewToTheService(request) ? Kind.WORKED : Kind.IGNORED, items);
    if (decision == Decision.PROCEED) {
      handled.addAll(items);
    }
    return decision == Decision.PROCEED;
  }

  private void answer(List<String> question, boolean mayGoOn) {
    host.send(Signal.ANSWER, List.of(question.get(0), mayGoOn));
  }
}
