package workshop.labs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import workshop.labs.page.CommandLine;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.JvmVariables;

/** One running command, with its keyboard and all that it has printed. */
final class Terminal {
  private static final int MAX_LINES = 1_000_000;

  private final CommandLine command;
  private final Process process;
  private final PrintStream keyboard;
  private final Thread reader = new Thread(this::read);
  private final List<String> printed = Collections.synchronizedList(new ArrayList<>());
  private final Optional<Path> outputFile;
  private final boolean inputStops;
  private int seen;

  /** With {@code inputStops}, the command is not typed into, and {@link #endInput} is Ctrl-C. */
  Terminal(PageContext context, String text, boolean inputStops) {
    command = CommandLine.parse(text);
    this.inputStops = inputStops && command.inputFile().isEmpty();
    outputFile = command.outputFile().map(context.folder::resolve);
    List<String> words = command.words().stream().map(context.translation::withPaths).toList();
    ProcessBuilder builder = context.programs.command(context.workspace, words, this.inputStops);
    builder.environment().clear();
    builder.environment().putAll(context.environment);
    builder.environment().putAll(command.variables());
    command
        .inputFile()
        .ifPresent(file -> builder.redirectInput(context.folder.resolve(file).toFile()));
    // As in a shell, errors stay out of a file.
    outputFile.ifPresentOrElse(
        file -> builder.redirectOutput(file.toFile()), () -> builder.redirectErrorStream(true));
    try {
      process = context.cleanup.start(builder.directory(context.folder.toFile()));
    } catch (IOException e) {
      throw new SetupException(
          TerminalText.printable(words.get(0) + " cannot be run: " + e.getMessage()),
          "Check that it is installed, and that the files it names exist.");
    }
    keyboard = new PrintStream(process.getOutputStream(), true, UTF_8);
    reader.setDaemon(true);
    reader.start();
  }

  void type(String line) {
    keyboard.print(line + "\n");
    keyboard.flush();
  }

  /** A command that is typed into reads all that was typed, and ends. Any other gets Ctrl-C. */
  void endInput() {
    if (inputStops) {
      type("");
    }
    keyboard.close();
  }

  boolean hasEnded() {
    return !process.isAlive() && !reader.isAlive();
  }

  int status() {
    return process.exitValue();
  }

  /** Without blank lines. */
  List<String> output() {
    return command.filtered(List.copyOf(printed)).stream().filter(line -> !line.isBlank()).toList();
  }

  List<String> unseen() {
    List<String> all = output();
    return all.subList(Math.min(seen, all.size()), all.size());
  }

  List<String> see(int count) {
    List<String> lines = unseen().subList(0, count);
    seen += count;
    return lines;
  }

  private void read() {
    try (BufferedReader lines =
        outputFile.isPresent() ? process.errorReader(UTF_8) : process.inputReader(UTF_8)) {
      lines.lines().filter(not(JvmVariables::isNotice)).limit(MAX_LINES).forEach(printed::add);
    } catch (IOException | UncheckedIOException e) {
      printed.add("The rest of the output is lost: " + e.getMessage());
    }
  }
}
