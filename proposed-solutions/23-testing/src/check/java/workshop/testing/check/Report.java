package workshop.testing.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What happened in one run of the tests. It is a file, which nothing that a test prints reaches.
 */
record Report(Path file) {
  enum Event {
    /** With the name of a test or a class. */
    STARTED,
    PASSED,
    SKIPPED,
    FAILED,
    /** With a line of the first failure. */
    DETAIL,
    FINISHED
  }

  void create() {
    try {
      Files.createFile(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void add(Event event, String text) {
    // Not a channel, which would close if a test had left its thread interrupted.
    try (var stream = new FileOutputStream(file.toFile(), true)) {
      stream.write((event + " " + text.replaceAll("\\R", " ") + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean has(Event event) {
    return !all(event).isEmpty();
  }

  List<String> all(Event event) {
    try {
      // Not readString, which refuses a character that is only half written.
      return new String(Files.readAllBytes(file), UTF_8)
          .lines()
          .filter(line -> line.startsWith(event + " "))
          .map(line -> line.substring(event.name().length() + 1))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
