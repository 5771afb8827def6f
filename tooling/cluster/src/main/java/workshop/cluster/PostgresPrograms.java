package workshop.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import workshop.support.Platform;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;

/** The folder in which PostgreSQL's programs are installed. */
record PostgresPrograms(Path folder) {
  /** Installers keep the server off the PATH, in a folder for each version under one of these. */
  private static final List<String> HOMES =
      List.of(
          "/usr/lib/postgresql",
          "/opt/homebrew/opt",
          "/usr/local/opt",
          "/Applications/Postgres.app/Contents/Versions",
          "/Library/PostgreSQL",
          System.getenv("ProgramFiles") + "/PostgreSQL");

  static PostgresPrograms find() {
    return find(Objects.requireNonNullElse(System.getenv("PATH"), ""), HOMES);
  }

  static PostgresPrograms find(String path, List<String> homes) {
    Stream<File> onPath = Stream.of(path.split(File.pathSeparator)).map(File::new);
    File server =
        Stream.concat(onPath, homes.stream().flatMap(PostgresPrograms::newestFirst))
            .map(folder -> new File(folder, fileName("postgres")))
            .filter(file -> file.isFile() && Files.isExecutable(file.toPath()))
            .findFirst()
            .orElseThrow(PostgresPrograms::notInstalled);
    try {
      // The other programs are beside the server itself, and not always beside a link to it.
      return new PostgresPrograms(server.toPath().toRealPath().resolveSibling(""));
    } catch (IOException e) {
      throw StateFiles.unusable(server.toPath(), e);
    }
  }

  Path path(String program) {
    return folder.resolve(fileName(program));
  }

  private static Stream<File> newestFirst(String home) {
    return Stream.of(Objects.requireNonNullElse(new File(home).listFiles(), new File[0]))
        .sorted(Comparator.reverseOrder())
        .map(version -> new File(version, "bin"));
  }

  private static String fileName(String program) {
    return Platform.IS_WINDOWS ? program + ".exe" : program;
  }

  private static SetupException notInstalled() {
    return new SetupException(
        "PostgreSQL's server is not installed, or its folder is not on the PATH.",
        """
        Install it, and try again. It need not be running.
          Debian, Ubuntu:  sudo apt-get install postgresql
          macOS:           brew install postgresql@18
          Windows:         winget install PostgreSQL.PostgreSQL.18\
        """);
  }
}
