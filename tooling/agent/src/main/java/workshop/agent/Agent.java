package workshop.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import workshop.agent.Protocol.Command;
import workshop.agent.Protocol.Event;
import workshop.support.Platform;
import workshop.support.Processes;
import workshop.support.Settings;

/** Starts a program's main method when the harness says so, and obeys the harness meanwhile. */
public final class Agent {
  private static final int COMMAND_POLL_MS = 2;

  private final BufferedReader commands =
      new BufferedReader(new InputStreamReader(System.in, UTF_8));

  private Agent() {}

  /** Arguments: the harness's process id; then, to warm up first, a broker and a topic on it. */
  public static void main(String[] args) throws Throwable {
    Platform.ignoreUsersLocale();
    Processes.whenEnded(Long.parseLong(args[0]), Processes::halt);
    Agent agent = new Agent();
    System.setOut(Console.INSTANCE);
    System.setErr(Console.INSTANCE);
    System.setIn(new SilentInput());
    ClientInspector.install();
    if (args.length > 1) {
      WarmUp.run(args[1], args[2]);
    }
    Console.report(Event.READY);

    // Blocking is safe only here: no other thread is at work, so none can load a native library.
    for (String line = agent.commands.readLine(); line != null; line = agent.commands.readLine()) {
      List<String> fields = fields(line);
      Command command = Command.valueOf(fields.get(0));
      if (command == Command.RUN) {
        agent.run(MainMethod.of(fields.get(1)), fields.subList(2, fields.size()));
        return;
      } else if (command == Command.RUN_FROM) {
        ClassLoader folder = new URLClassLoader(new URL[] {URI.create(fields.get(1)).toURL()});
        agent.run(MainMethod.of(folder.loadClass(fields.get(2))), fields.subList(3, fields.size()));
        return;
      }
      obey(fields);
    }
  }

  /** On the main thread, so that the program ends just as it would on its own. */
  private void run(MainMethod main, List<String> arguments) throws Throwable {
    ProgramCode.isIn(main.programPackage());
    Thread listener = new Thread(this::listen, "workshop-agent");
    listener.setDaemon(true);
    listener.start();
    Runtime.getRuntime().addShutdownHook(new Thread(Processes::killDescendants));
    main.call(arguments);
  }

  /** Polls, for the reasons given at {@link Processes#when}. */
  private void listen() {
    try {
      while (true) {
        Callbacks.reportAnyThatBlocks();
        if (commands.ready()) {
          obey(fields(commands.readLine()));
        } else {
          Thread.sleep(COMMAND_POLL_MS);
        }
      }
    } catch (IOException | InterruptedException e) {
      e.printStackTrace(Console.INSTANCE);
      Processes.halt();
    }
  }

  private static void obey(List<String> fields) {
    switch (Command.valueOf(fields.get(0))) {
      case SET -> System.setProperty(fields.get(1), fields.get(2));
      case INSPECT_CLIENTS -> ClientInspector.require(Settings.load().clientProperties());
      case STOP -> new Thread(() -> System.exit(Protocol.STATUS_AFTER_CTRL_C)).start();
      case LOOK -> Console.report(Event.THREADS, Threads.describe().toArray());
      case RUN, RUN_FROM -> throw new IllegalStateException("A JVM runs one program");
    }
  }

  private static List<String> fields(String line) {
    return List.of(line.split(Protocol.SEPARATOR, -1));
  }
}
