package workshop.cluster;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import workshop.support.Platform;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Watchdog;
import workshop.workspace.Workspace;

/** A throw-away PostgreSQL server on loopback. It ends with this process, however that ends. */
public final class Postgres implements AutoCloseable {
  public static final String USER = "workshop";
  public static final String DATABASE = "postgres";

  private static final boolean IS_ROOT =
      !Platform.IS_WINDOWS && System.getProperty("user.name").equals("root");
  private static final int NOBODY = 65534;

  private final PostgresPrograms programs = PostgresPrograms.find();
  private final Path folder;
  private final int port;
  private final String password;
  private final Watchdog watchdog;

  private Postgres(Workspace workspace, Path folder, int port, String password) {
    this.folder = folder.toAbsolutePath();
    this.port = port;
    this.password = password;
    watchdog =
        new Watchdog(
            new Jvm(workspace, "workshop-cluster")
                .quickStart()
                .alsoOnClassPath(
                    List.of(workspace.jar("workshop-workspace"), workspace.jar("workshop-support")))
                .running(Postgres.class.getName(), List.of()));
  }

  /** The watchdog, which has nothing to do but stop the server. */
  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    Watchdog.run(_ -> {});
  }

  /** Starts a server on a free port, with a random password. */
  public static Postgres start(Workspace workspace, Path folder) {
    return start(workspace, folder, FreePorts.range(), UUID.randomUUID().toString());
  }

  /**
   * Returns when the server accepts connections.
   *
   * @param folder a new folder for this server alone, which the caller deletes afterwards
   */
  public static Postgres start(Workspace workspace, Path folder, int port, String password) {
    if (!FreePorts.canListenOn(port)) {
      throw new SetupException(
          "PostgreSQL cannot start, as port " + port + " is taken.",
          "Stop the program that listens there, and try again.");
    }
    var server = new Postgres(workspace, folder, port, password);
    try {
      server.createData();
      server.serve();
      return server;
    } catch (IOException e) {
      server.watchdog.cleanUp();
      throw StateFiles.unusable(folder, e);
    } catch (RuntimeException e) {
      server.watchdog.cleanUp();
      throw e;
    }
  }

  /** One of PostgreSQL's programs, such as psql. Throws if PostgreSQL is not installed. */
  public static Path program(String name) {
    return PostgresPrograms.find().path(name);
  }

  public int port() {
    return port;
  }

  public String password() {
    return password;
  }

  /** The URL includes the user and the password. */
  public String jdbcUrl() {
    return "jdbc:postgresql://%s:%d/%s?user=%s&password=%s"
        .formatted(Port.LOOPBACK, port, DATABASE, USER, password);
  }

  /** The variables with which psql connects to this server. */
  public Map<String, String> environment() {
    return Map.of(
        "PGHOST", Port.LOOPBACK,
        "PGPORT", Integer.toString(port),
        "PGDATABASE", DATABASE,
        "PGUSER", USER,
        "PGPASSWORD", password);
  }

  @Override
  public void close() {
    try {
      // The watchdog's signal alone would make the server wait for its clients to leave.
      command("pg_ctl", "stop", "--mode=immediate", "--no-wait").start().onExit().join();
    } catch (IOException e) {
      throw StateFiles.unusable(folder, e);
    } finally {
      watchdog.cleanUp();
    }
  }

  private void createData() throws IOException {
    Files.createDirectories(folder);
    if (IS_ROOT) {
      Files.setAttribute(folder, "unix:uid", NOBODY);
    }
    Path passwordFile = Files.createTempFile(folder, "password", "");
    Files.writeString(passwordFile, password);
    Files.setOwner(passwordFile, Files.getOwner(folder));
    Process initdb =
        watchdog.start(
            command(
                "initdb",
                "--username=" + USER,
                "--pwfile=" + asSeenByServer().resolve(passwordFile.getFileName()),
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync"));
    boolean ended = Wait.TO_START.until(() -> !initdb.isAlive());
    Files.delete(passwordFile);
    if (!ended || initdb.exitValue() != 0) {
      throw failure();
    }
  }

  private void serve() throws IOException {
    Process server =
        watchdog.start(
            command(
                "postgres",
                "--port=" + port,
                "--listen_addresses=" + Port.LOOPBACK,
                "--unix_socket_directories=",
                "--wal_level=logical",
                "--fsync=off"));
    // The last line of this file is the server's state, which pg_ctl also waits for.
    Path state = folder.resolve("data/postmaster.pid");
    if (!Wait.TO_START.until(() -> !server.isAlive() || StateFiles.read(state).contains("\nready"))
        || !server.isAlive()) {
      throw failure();
    }
  }

  private ProcessBuilder command(String program, String... arguments) {
    List<String> words = new ArrayList<>();
    if (IS_ROOT) {
      // PostgreSQL refuses to run as root.
      words.addAll(List.of("sh", "-c", "exec \"$@\" 3<\"$0\"", folder.toString(), "setpriv"));
      words.addAll(List.of("--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    words.add(programs.path(program).toString());
    words.addAll(List.of(arguments));
    var command = new ProcessBuilder(words).directory(IS_ROOT ? new File("/") : folder.toFile());
    command.environment().keySet().removeIf(name -> name.startsWith("PG"));
    command.environment().put("PGDATA", asSeenByServer().resolve("data").toString());
    // Without a valid locale, the server does not start on macOS.
    command.environment().put("LC_ALL", "C");
    return command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log().toFile()));
  }

  /** Another user may not pass through root's folders, so it is handed this one already open. */
  private Path asSeenByServer() {
    return IS_ROOT ? Path.of("/proc/self/fd/3") : folder;
  }

  private Path log() {
    return folder.resolve("postgres.log");
  }

  private SetupException failure() {
    List<String> lines = StateFiles.read(log()).strip().lines().toList();
    return new SetupException(
        "PostgreSQL did not start. Its log ends with:\n"
            + String.join("\n", lines.subList(Math.max(0, lines.size() - 4), lines.size())),
        "Fix what it names, and try again.");
  }
}
