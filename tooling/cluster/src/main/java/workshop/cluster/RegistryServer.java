package workshop.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import workshop.support.Port;
import workshop.support.RegistryConnection;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.Detached;
import workshop.workspace.Disk;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;

/**
 * One process's use of a schema registry on loopback. The registry starts with its first user and
 * ends after its last, however they end. Its folder has:
 *
 * <ul>
 *   <li>{@code data/}, {@code server.log}, {@code port}, and {@code pid} and {@code lock} as in a
 *       {@link NodeProcess};
 *   <li>{@code users}, on which each user holds a shared lock. A JVM can hold only one;
 *   <li>{@code starting}, which is locked by the user who looks whether to start it.
 * </ul>
 */
public final class RegistryServer implements AutoCloseable {
  private static final Wait TO_STOP = new Wait(Duration.ofSeconds(5));

  private final Path folder;
  private final NodeProcess process;
  private final FileChannel users;
  private final boolean isPrivate;
  private int port;

  private RegistryServer(Path folder, boolean isPrivate) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.process = new NodeProcess(folder);
    this.users = FileChannel.open(folder.resolve("users"), CREATE, READ, WRITE);
    this.isPrivate = isPrivate;
  }

  /** The registry's jar, fetched on first use. */
  public static Path fetch(Workspace workspace, Fetching fetching) {
    Path folder = new Downloads(workspace, fetching).folder("schema-registry");
    return Stream.ofNullable(folder.toFile().list())
        .flatMap(Stream::of)
        .filter(name -> name.endsWith("-runner.jar"))
        .map(folder::resolve)
        .findFirst()
        .orElseThrow(() ->
            new SetupException(
                "The schema registry's jar is missing from " + folder + ".",
                "Replace that folder with a bundle's, or, with Maven and a network, delete it."));
  }

  /** An empty registry on a free port, whose schemas go when it is closed. */
  public static RegistryServer startPrivate(Workspace workspace, Path jar) {
    int port = FreePorts.range() + Settings.REGISTRY_OFFSET;
    return join(workspace, jar, workspace.scratchFolder(), port, true, () -> {});
  }

  /**
   * Returns when the folder's registry answers.
   *
   * @param port is used only if it has to be started
   * @param whileAlone runs before it is started or joined, and in one process at a time
   */
  static RegistryServer join(
      Workspace workspace,
      Path jar,
      Path folder,
      int port,
      boolean isPrivate,
      Runnable whileAlone) {
    try {
      RegistryServer server = new RegistryServer(folder, isPrivate);
      try (FileChannel starting = FileChannel.open(folder.resolve("starting"), CREATE, WRITE)) {
        starting.lock();
        server.users.lock(0, Long.MAX_VALUE, true);
        whileAlone.run();
        if (!server.joinRunning()) {
          server.start(workspace, jar, port);
        }
        return server;
      } catch (IOException | RuntimeException e) {
        server.close();
        throw e;
      }
    } catch (IOException e) {
      throw StateFiles.unusable(folder, e);
    }
  }

  public int port() {
    return port;
  }

  public RegistryConnection connection() {
    return RegistryConnection.onPort(port);
  }

  public boolean isRunning() {
    return process.isRunning();
  }

  private boolean joinRunning() {
    if (!isRunning()) {
      return false;
    }
    port = Integer.parseInt(StateFiles.read(folder.resolve("port")));
    // It may be ending, or still starting for a command that was killed.
    if (!TO_STOP.until(() -> !isRunning() || Port.probe(port) != Port.FREE) || !isRunning()) {
      process.kill();
      return false;
    }
    try {
      connection().require();
      return true;
    } catch (SetupException e) {
      throw new SetupException(
          "The schema registry on port " + port + ", which another run started, does not answer.",
          "Stop each run that uses it, and try again. Its schemas stay.");
    }
  }

  private void start(Workspace workspace, Path jar, int onPort) throws IOException {
    port = onPort;
    Disk.requireRoom(folder);
    if (!PortConflict.isFree(port)) {
      throw new SetupException(
          "Port %d, which the schema registry needs, is taken by another program, or by a run on another cluster."
              .formatted(port),
          "Stop that, or set " + RegistryConnection.PORT_VARIABLE + " to a free port.");
    }
    StateFiles.delete(log());
    Process launched = Detached.from(command(workspace, jar)).start();
    try {
      if (!Wait.TO_START.until(() -> !launched.isAlive() || answers()) || !launched.isAlive()) {
        throw didNotStart();
      }
    } catch (RuntimeException e) {
      Detached.abandon(launched);
      throw e;
    }
    Detached.release(launched);
  }

  private boolean answers() {
    // Until it says so, whatever answers on the port may be someone else's.
    if (!StateFiles.read(log()).contains("Listening on")) {
      return false;
    }
    try {
      // Unlike the list of types, this needs its database.
      if (connection().get("/subjects").status() == HttpURLConnection.HTTP_OK) {
        return true;
      }
    } catch (SetupException stillBusy) {
      return false;
    }
    throw didNotStart();
  }

  private ProcessBuilder command(Workspace workspace, Path jar) {
    ProcessBuilder command =
        new Jvm(workspace, "workshop-cluster")
            .alsoOnClassPath(List.of(workspace.jar("workshop-support"), jar))
            .quickStart()
            .options("-Xmx192m", "-XX:+ExitOnOutOfMemoryError", "-Djava.net.preferIPv4Stack=true")
            .options("-Dquarkus.http.host=" + Port.LOOPBACK, "-Dquarkus.http.port=" + port)
            // What it writes there would stay after a kill.
            .options("-Djava.io.tmpdir=" + folder)
            // Otherwise any web page in the attendee's browser may call it.
            .options("-Dquarkus.http.cors=false")
            // Without the delay, a schema is in the file before a record can have its id.
            .options("-Dquarkus.datasource.jdbc.url=jdbc:h2:file:./data/schemas;WRITE_DELAY=0")
            .options("-DREGISTRY_LOG_LEVEL=ERROR")
            .running(RegistryMain.class.getName(), List.of(Integer.toString(port)));
    // It takes settings from variables that the attendee may have for other programs.
    command
        .environment()
        .keySet()
        .removeIf(
            name -> name.matches("(?i)(QUARKUS|REGISTRY|KAFKA|SENTRY|AUTH|ENABLE|LOG|K)[_.].*"));
    return command
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log().toFile());
  }

  private Path log() {
    return process.log().current();
  }

  private SetupException didNotStart() {
    Disk.requireRoom(folder);
    return new SetupException(
        "The schema registry did not start: " + process.log().cause(),
        isPrivate
            ? "Try again, or run: ./workshop doctor"
            : "Try again. If its data is damaged, start with no schemas: delete the topics that use them.");
  }

  /** Ends the registry, whoever uses it, and deletes its schemas. */
  static void delete(Path folder) {
    new NodeProcess(folder).kill();
    StateFiles.delete(folder);
  }

  /** The last user waits for the registry to end. */
  @Override
  public void close() {
    try {
      users.close();
      if (isPrivate) {
        delete(folder);
      } else {
        TO_STOP.until(() -> !isRunning() || hasUsers());
      }
    } catch (IOException e) {
      throw StateFiles.unusable(folder, e);
    }
  }

  /** A user's lock is shared. That of a registry which is ending is not. */
  private boolean hasUsers() {
    return !canLock(false) && canLock(true);
  }

  private boolean canLock(boolean shared) {
    try (FileChannel file = FileChannel.open(folder.resolve("users"), READ, WRITE)) {
      return file.tryLock(0, Long.MAX_VALUE, shared) != null;
    } catch (IOException deleted) {
      return true;
    }
  }
}
