package workshop.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workshop.cluster.Postgres;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** {@code ./workshop postgres}: a temporary server, and SQL for it. */
@Command(name = "postgres", description = "Run a temporary PostgreSQL server, as the cdc lab does.")
final class PostgresCommand {
  /** In the working folder, where a connector's settings can name it on any system. */
  private static final Path LOGIN = Path.of("postgres-login.properties");

  @Command(description = "Run an empty server on a free port until Ctrl-C, which deletes its data.")
  void start() throws IOException, InterruptedException {
    if (isRunning(login())) {
      throw new SetupException(
          "The server that " + LOGIN + " names is still running.",
          "Use it, or stop it with Ctrl-C in its terminal. If there is none, delete that file.");
    }
    Workspace workspace = Workspace.current();
    Path folder = workspace.scratchFolder();
    Postgres server = Postgres.start(workspace, folder);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              server.close();
              StateFiles.sweep(LOGIN);
              StateFiles.sweep(folder);
            }));
    // Only its owner can read a temporary file.
    Path draft = Files.createTempFile(Path.of("."), "postgres-login", "");
    Files.writeString(
        draft,
        server.environment().entrySet().stream()
            .map(variable -> variable.getKey() + "=" + variable.getValue() + "\n")
            .collect(Collectors.joining()));
    Files.move(draft, LOGIN, StandardCopyOption.REPLACE_EXISTING);
    System.out.println("PostgreSQL is running. Its port and password are in " + LOGIN + ".");
    new CountDownLatch(1).await();
  }

  @Command(description = "Run SQL with psql, on the server that was started in this folder.")
  int sql(@Parameters(paramLabel = "SQL", arity = "1..*") String[] statements)
      throws IOException, InterruptedException {
    ProcessBuilder psql = new ProcessBuilder(Postgres.program("psql").toString(), "--no-psqlrc");
    Properties login = login();
    if (!isRunning(login)) {
      throw new SetupException(
          "No PostgreSQL server that was started in this folder is running.",
          "Start one in another terminal with: ./workshop postgres start");
    }
    for (String statement : statements) {
      psql.command().add("--command=" + statement);
    }
    psql.command().add("--set=ON_ERROR_STOP=on");
    // The count of rows is in the user's language, so a lab could not wait for it.
    psql.command().add("--pset=footer=off");
    // The user's own variables may name another server.
    psql.environment().keySet().removeIf(name -> name.startsWith("PG"));
    login.forEach((name, value) -> psql.environment().put(name.toString(), value.toString()));
    return psql.inheritIO().start().waitFor() == 0 ? 0 : SetupException.EXIT_STATUS;
  }

  private static Properties login() throws IOException {
    return Files.exists(LOGIN) ? Settings.readProperties(LOGIN) : new Properties();
  }

  private static boolean isRunning(Properties login) {
    String port = login.getProperty("PGPORT", "");
    return port.matches("[1-5][0-9]{4}") && !FreePorts.canListenOn(Integer.parseInt(port));
  }
}
