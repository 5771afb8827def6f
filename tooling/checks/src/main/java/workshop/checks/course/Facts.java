package workshop.checks.course;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import workshop.workspace.StateFiles;

/**
 * A folder of small facts. Each is a file that is replaced in one step, so neither a kill nor a
 * second command can damage another.
 */
record Facts(Path folder) {
  Optional<String> read(String name) {
    return Optional.of(StateFiles.read(folder.resolve(name)).strip()).filter(not(String::isEmpty));
  }

  void write(String name, String value) {
    // Two threads would write the same draft file.
    synchronized (Facts.class) {
      if (!read(name).equals(Optional.of(value))) {
        StateFiles.write(folder.resolve(name), value + "\n");
      }
    }
  }

  void delete(String name) {
    StateFiles.delete(folder.resolve(name));
  }

  Stream<String> names() {
    return Stream.ofNullable(folder.toFile().list()).flatMap(Stream::of);
  }
}
