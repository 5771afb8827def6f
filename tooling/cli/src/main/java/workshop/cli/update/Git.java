package workshop.cli.update;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import workshop.support.Processes;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;

/**
 * Runs git in a clone.
 *
 * @param scratch a folder for what it prints
 */
record Git(Path root, Path scratch, Map<String, String> variables) {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  record Outcome(boolean succeeded, String output, String complaint) {}

  Git with(String variable, Object value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(variable, value.toString());
    return new Git(root, scratch, more);
  }

  /** What it printed, if it succeeded and printed anything. */
  Optional<String> ask(String... arguments) {
    return Optional.of(run("", arguments))
        .filter(Outcome::succeeded)
        .map(Outcome::output)
        .filter(not(String::isEmpty));
  }

  String require(String... arguments) {
    return requireWith("", arguments);
  }

  String requireWith(String input, String... arguments) {
    Outcome outcome = run(input, arguments);
    if (!outcome.succeeded()) {
      throw new SetupException(
          "git " + arguments[0] + " failed: " + outcome.complaint(),
          "Nothing is lost. Put that right, and run ./workshop update again.");
    }
    return outcome.output();
  }

  Outcome run(String input, String... arguments) {
    List<String> words = new ArrayList<>(List.of("git", "-c", "core.autocrlf=false"));
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words).directory(root.toFile());
    command.environment().putAll(variables);
    Path output = scratch.resolve("git.out");
    Path errors = scratch.resolve("git.err");
    StateFiles.write(scratch.resolve("git.in"), input);
    command.redirectInput(scratch.resolve("git.in").toFile());
    try {
      Process git = command.redirectOutput(output.toFile()).redirectError(errors.toFile()).start();
      if (!git.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
        Processes.kill(git.toHandle());
        return new Outcome(false, "", "no answer in " + LIMIT.toSeconds() + " s.");
      }
      // A remote's URL may hold a password.
      String complaint = StateFiles.read(errors).replaceAll("://[^/\\s]*@", "://").strip();
      return new Outcome(
          git.exitValue() == 0,
          StateFiles.read(output).strip(),
          complaint.lines().findFirst().orElse(""));
    } catch (IOException e) {
      throw new SetupException(
          "This folder is a git clone, and git cannot be run.", "Install git, and put it on PATH.");
    } catch (InterruptedException e) {
      throw Wait.interrupted();
    }
  }
}
