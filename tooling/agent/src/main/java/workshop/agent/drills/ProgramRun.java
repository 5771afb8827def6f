package workshop.agent.drills;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import workshop.agent.MainMethod;
import workshop.agent.VirtualThreads;
import workshop.agent.drills.Channel.Signal;
import workshop.support.Processes;

/**
 * One run of a program, with classes of its own. It ends as a JVM does: after Ctrl-C or its last
 * thread that is not a daemon, and then its shutdown hooks.
 */
final class ProgramRun {
  private static final int STATUS_AFTER_CTRL_C = 130;
  private static final int MS_FOR_A_LAST_THREAD = 200;
  private static final int MS_BETWEEN_INTERRUPTS = 3;
  private static final int MAX_INTERRUPTS = 100;
  private static final Queue<AutoCloseable> TO_CLOSE = new ConcurrentLinkedQueue<>();

  private final ThreadGroup threads = new ThreadGroup("program");
  private final List<Thread> othersHooks = shutdownHooks().orElseThrow();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final CountDownLatch over = new CountDownLatch(1);
  private final URLClassLoader classes;
  private volatile boolean mainThrew;

  private ProgramRun(URLClassLoader classes) {
    this.classes = classes;
  }

  /** The command is the main class, then its arguments. */
  static ProgramRun start(Path folder, List<String> command) throws IOException {
    PrintStream console = new RecordingConsole(System.getProperty(HostMain.MARKERS, ""));
    System.setOut(console);
    System.setErr(console);
    Thread.setDefaultUncaughtExceptionHandler(null);
    ProgramTime.begin();

    ProgramRun run = new ProgramRun(new URLClassLoader(new URL[] {folder.toUri().toURL()}));
    Thread main = new Thread(run.threads, () -> run.callMain(command), "main");
    main.setContextClassLoader(run.classes);
    main.start();
    inBackground(run::awaitLastThread);
    inBackground(run::shutDownWhenDue);
    return run;
  }

  /** For what the end of a real JVM would close, such as a connection that holds locks. */
  static void closeAtTheEnd(AutoCloseable resource) {
    TO_CLOSE.add(resource);
  }

  void requestStop() {
    status.complete(STATUS_AFTER_CTRL_C);
  }

  /** Nothing that the run does reaches anyone now. This only saves the start of another host. */
  void discard() {
    requestStop();
    inBackground(() -> {
      for (int tries = 0; !over.await(MS_BETWEEN_INTERRUPTS, MILLISECONDS); tries++) {
        if (tries == MAX_INTERRUPTS) {
          Processes.halt();
        }
        threads.interrupt();
        VirtualThreads.alive().forEach(Thread::interrupt);
      }
    });
  }

  private void callMain(List<String> command) {
    try {
      MainMethod.of(classes.loadClass(command.getFirst())).call(command.subList(1, command.size()));
    } catch (Throwable thrown) {
      mainThrew = true;
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    }
  }

  private void awaitLastThread() throws InterruptedException {
    for (Optional<Thread> next = nonDaemon(); next.isPresent(); next = nonDaemon()) {
      next.get().join();
    }
    status.complete(mainThrew ? 1 : 0);
  }

  private void shutDownWhenDue() throws InterruptedException, IOException {
    int ending = status.join();
    Optional<List<Thread>> registered = shutdownHooks();
    if (registered.isEmpty()) {
      return;
    }
    List<Thread> hooks = registered.get().stream().filter(not(othersHooks::contains)).toList();
    hooks.forEach(Runtime.getRuntime()::removeShutdownHook);
    hooks.forEach(Thread::start);
    while (hooks.stream().anyMatch(hook -> hook.getState() == Thread.State.RUNNABLE)) {
      Thread.sleep(1);
    }
    HostMain.tell(Signal.STOPPING);
    for (Thread hook : hooks) {
      hook.join();
    }
    HostMain.tell(Signal.ENDED, ending);

    // A virtual thread is in no group of ours, and would print into the next run.
    for (Thread thread :
        Stream.concat(liveThreads().stream(), VirtualThreads.alive().stream()).toList()) {
      if (!belongsToTheJdk(thread)) {
        thread.join(MS_FOR_A_LAST_THREAD);
        if (thread.isAlive()) {
          Processes.halt();
        }
      }
    }
    while (!TO_CLOSE.isEmpty()) {
      Utils.closeQuietly(TO_CLOSE.remove(), "what the program left open");
    }
    classes.close();
    over.countDown();
    HostMain.tell(Signal.IDLE);
  }

  private Optional<Thread> nonDaemon() {
    return liveThreads().stream().filter(thread -> !thread.isDaemon()).findAny();
  }

  private List<Thread> liveThreads() {
    Thread[] found = new Thread[2 * threads.activeCount() + 16];
    return Arrays.asList(found).subList(0, threads.enumerate(found));
  }

  /** The JDK starts some of its shared threads in the group of whoever first needs them. */
  private static boolean belongsToTheJdk(Thread thread) {
    return thread.getName().matches("ForkJoinPool\\.commonPool.*|CompletableFutureDelayScheduler")
        && Arrays.stream(thread.getStackTrace()).allMatch(frame -> frame.getModuleName() != null);
  }

  /** Empty if the JVM is running them itself. No public method lists them. */
  private static Optional<List<Thread>> shutdownHooks() {
    try {
      Class<?> registry = Class.forName("java.lang.ApplicationShutdownHooks");
      Field field = registry.getDeclaredField("hooks");
      field.setAccessible(true);
      synchronized (registry) {
        // It is null once the program has called System.exit.
        return Optional.ofNullable((Map<?, ?>) field.get(null))
            .map(hooks -> hooks.keySet().stream().map(Thread.class::cast).toList());
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This JDK's shutdown hooks cannot be listed", e);
    }
  }

  private interface Task {
    void run() throws InterruptedException, IOException;
  }

  private static void inBackground(Task task) {
    new Thread(
            () -> {
              try {
                task.run();
              } catch (InterruptedException | IOException e) {
                Processes.halt();
              }
            },
            "workshop-host")
        .start();
  }
}
