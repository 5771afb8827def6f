package workshop.checks.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import workshop.agent.VirtualThreads;
import workshop.agent.drills.HostMain;
import workshop.checks.build.ExerciseCompiler;
import workshop.checks.build.Libraries;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/** Compiles one exercise and starts its JVMs. It can keep some started ahead of the next save. */
public final class ProgramLauncher implements AutoCloseable {
  static final int HEAP_MEGABYTES = 256;

  private static final String AGENT = "workshop-agent";
  private static final int MAX_SPARES = 3;

  private final Workspace workspace;
  private final Exercise exercise;
  private final Path classes;
  private final ExerciseCompiler compiler;
  private final Deque<Child> spares = new ArrayDeque<>();
  private List<Path> libraries;
  private int mostStartsInACheck = 1;
  private int starts;

  /** The folder is where the classes go. Whatever is in it is deleted. */
  public ProgramLauncher(Workspace workspace, Exercise exercise, Path folder) {
    this.workspace = workspace;
    this.exercise = exercise;
    this.classes = folder;
    this.libraries = Libraries.standard(workspace);
    this.compiler = new ExerciseCompiler(folder);
    try {
      // A JVM takes a class path entry that does not exist yet for a jar.
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Exercise exercise() {
    return exercise;
  }

  /** Returns the errors, as lines to show. There are none if it compiled. */
  public List<String> compile(Sources sources, Fetching fetching) {
    starts = 0;
    List<Path> needed = new Libraries(workspace, fetching).of(exercise, sources);
    if (!needed.equals(libraries)) {
      libraries = needed;
      discardSpares();
    }
    return compiler.compile(sources, libraries, addedLibraries());
  }

  /** Those that the pom of what was last compiled adds to the standard ones. */
  public List<Path> addedLibraries() {
    List<Path> added = new ArrayList<>(libraries);
    added.removeAll(Libraries.standard(workspace));
    return added;
  }

  /** A JVM that has what was last compiled on its class path. */
  public Jvm jvm() {
    return jvmWithLibraries().alsoOnClassPath(List.of(classes));
  }

  /** The folder of what was last compiled. */
  public Path classes() {
    return classes;
  }

  /** A JVM that has only the exercise's libraries, and loads the program itself. */
  public ProcessBuilder host(List<String> arguments) {
    Jvm jvm =
        jvmWithLibraries()
            // It runs for long enough to touch all of its first heap.
            .options("-Xms24m", "--add-opens=java.base/java.lang=ALL-UNNAMED");
    return isolate(forAProgram(jvm).running(HostMain.class.getName(), arguments));
  }

  private Jvm jvmWithLibraries() {
    Jvm jvm = new Jvm(workspace, AGENT);
    // Where the pom picks another version of a standard library, that one must be found first.
    return libraries.containsAll(Libraries.standard(workspace))
        ? jvm.using(ClassArchive.PROGRAM).alsoOnClassPath(addedLibraries())
        : jvm.firstOnClassPath(libraries);
  }

  Child start() {
    mostStartsInACheck = Math.max(mostStartsInACheck, ++starts);
    spares.removeIf(Child::hasEnded);
    return spares.isEmpty() ? withAgent(jvm(), List.of()) : spares.remove();
  }

  Child startForDebugger(int port) {
    String options = "transport=dt_socket,server=y,suspend=y,quiet=y,address=127.0.0.1:" + port;
    return withAgent(jvm().options("-agentlib:jdwp=" + options), List.of());
  }

  /** Starts as many JVMs as the next check is likely to need. One more, in case it gets further. */
  void startSpares(List<String> warmUp) {
    while (spares.size() < Math.min(mostStartsInACheck + 1, MAX_SPARES)) {
      spares.add(withAgent(jvm(), warmUp));
    }
  }

  /** For when their broker is gone: one that is still warming up would wait for it. */
  void discardSpares() {
    spares.forEach(Child::close);
    spares.clear();
  }

  static Child withAgent(Jvm jvm, List<String> warmUp) {
    List<String> arguments = new ArrayList<>(List.of(Long.toString(ProcessHandle.current().pid())));
    arguments.addAll(warmUp);
    ProcessBuilder command =
        forAProgram(jvm)
            .options("-Dorg.slf4j.simpleLogger.log.org.apache.kafka.clients.NetworkClient=warn")
            .running("workshop.agent.Agent", arguments);
    return new Child(isolate(command));
  }

  private static Jvm forAProgram(Jvm jvm) {
    return jvm.quickStart()
        .options(
            "-Xmx" + HEAP_MEGABYTES + "m",
            "-XX:+ExitOnOutOfMemoryError",
            VirtualThreads.JVM_OPTION,
            // Code that relies on the platform's character set must fail here, not in production.
            "-Dfile.encoding=ISO-8859-1");
  }

  /**
   * Removes the variables that point at the attendee's own cluster, which a check never touches.
   */
  public static ProcessBuilder isolate(ProcessBuilder command) {
    command.environment().keySet().removeIf(name -> name.matches("(WORKSHOP|KAFKA)_.*"));
    return command;
  }

  @Override
  public void close() {
    discardSpares();
    compiler.close();
  }
}
