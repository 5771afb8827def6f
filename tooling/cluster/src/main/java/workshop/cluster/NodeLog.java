package workshop.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Disk;
import workshop.workspace.JvmVariables;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;

/** What a local node prints. The log becomes the previous one at each start, and when it is big. */
record NodeLog(Path folder) {
  /** The last one on its line, as a message may begin with that of its cause. */
  private static final Pattern EXCEPTION =
      Pattern.compile(".*\\.([\\w$]*)(?:Exception|Error): (.+)");

  private static final int MAX_CAUSE_SHOWN = 400;
  private static final Pattern STRAY_FOLDER =
      Pattern.compile("Found directory (.+), '.*' is not in the form of topic-partition");
  private static final int STATUS_AFTER_KILL = 128 + 9;
  private static final long FOLLOW_EVERY_MS = 100;

  Path current() {
    return folder.resolve("server.log");
  }

  Path previous() {
    return folder.resolve("previous.log");
  }

  /** Only saves time: a node that cannot start says so immediately, but may take long to exit. */
  boolean showsFailedStart() {
    return StateFiles.read(current()).contains("Fatal error during");
  }

  boolean showsTakenPort() {
    return StateFiles.read(current()).contains("java.net.BindException");
  }

  /** Why a node that was just launched has failed. The remedy is for a cause in its log. */
  SetupException failureOf(String node, Process process, String remedy) {
    if (!process.isAlive() && process.exitValue() == STATUS_AFTER_KILL) {
      return new SetupException(
          node + " was killed while it started.",
          "Try again. If you did not kill it, memory may be short: ./workshop doctor");
    }
    return Disk.ifFull(folder).orElseGet(() -> quoteCause(node, remedy));
  }

  private SetupException quoteCause(String node, String remedy) {
    String text = StateFiles.read(current());
    Matcher stray = STRAY_FOLDER.matcher(text);
    if (stray.find()) {
      return new SetupException(
          node + " did not start: Kafka allows only partitions among its logs.",
          "Move %s elsewhere, then: ./workshop cluster up. Your topics are kept."
              .formatted(TerminalText.printable(stray.group(1))));
    }
    String cause = cause();
    return new SetupException(
        node + " did not start: " + cause,
        cause.contains("No space left")
            ? "Free some disk space, and try again."
            : JvmVariables.suspectedBefore(remedy));
  }

  /** The innermost cause of the last exception, whatever was logged after it, or the last line. */
  String cause() {
    List<String> lines =
        StateFiles.read(current())
            .lines()
            .filter(not(String::isBlank))
            .filter(not(JvmVariables::isNotice))
            .toList();
    String cause =
        lines.reversed().stream()
            .map(EXCEPTION::matcher)
            .filter(Matcher::matches)
            .findFirst()
            .map(exception -> inWords(exception.group(1)) + exception.group(2))
            .orElse(lines.isEmpty() ? "its log is empty" : lines.getLast());
    return TerminalText.printable(cause.substring(0, Math.min(cause.length(), MAX_CAUSE_SHOWN)));
  }

  /** Some messages are only a path, and need their kind: AccessDenied becomes "access denied: ". */
  private static String inWords(String kind) {
    return kind.isEmpty()
        ? ""
        : kind.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT) + ": ";
  }

  /** Hands over each line. When following, it continues until the thread is interrupted. */
  void read(boolean follow, Consumer<String> reader) {
    Consumer<String> lines =
        line -> {
          if (!JvmVariables.isNotice(line)) {
            reader.accept(line);
          }
        };
    StateFiles.read(previous()).lines().forEach(lines);
    long position = readWholeLines(0, lines);
    if (!follow) {
      return;
    }
    while (true) {
      Wait.pause(FOLLOW_EVERY_MS);
      position = readWholeLines(position, lines);
    }
  }

  private long readWholeLines(long position, Consumer<String> lines) {
    try (InputStream file = Files.newInputStream(current())) {
      long start = Files.size(current()) < position ? 0 : position;
      file.skipNBytes(start);
      byte[] added = file.readAllBytes();
      int end = added.length;
      while (end > 0 && added[end - 1] != '\n') {
        end--;
      }
      new String(added, 0, end, UTF_8).lines().forEach(lines);
      return start + end;
    } catch (NoSuchFileException | EOFException replacedMeanwhile) {
      return 0;
    } catch (IOException e) {
      throw StateFiles.unusable(current(), e);
    }
  }
}
