package workshop.checks.harness;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import workshop.support.SetupException;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;
import workshop.workspace.JvmVariables;
import workshop.workspace.Workspace;

/** Runs a solution for a demonstration, on the private broker and under the real names. */
public final class Demo {
  private static final int MAX_LINES_SHOWN = 8;

  private final Workspace workspace;
  private final Run run;
  private final Consumer<String> audience;

  Demo(Workspace workspace, Run run, Consumer<String> audience) {
    this.workspace = workspace;
    this.run = run;
    this.audience = audience;
  }

  public Run run() {
    return run;
  }

  public void say(String line) {
    audience.accept(line);
  }

  /** Runs the generator, as the attendee would. */
  public void generate(String scenario, int count) {
    say("$ ./generate-test-data.sh " + scenario + " --count " + count);
    ProcessBuilder command =
        new Jvm(workspace, "workshop-generator")
            .quickStart()
            .using(ClassArchive.GENERATOR)
            .running(
                "workshop.generator.GenerateTestData",
                List.of(scenario, "--count", Integer.toString(count)));
    ProgramLauncher.isolate(command)
        .environment()
        .put("KAFKA_BOOTSTRAP_SERVERS", run.broker().servers());
    try {
      Process generator = command.redirectErrorStream(true).start();
      generator.inputReader().lines().filter(not(JvmVariables::isNotice)).forEach(audience);
      if (generator.onExit().join().exitValue() != 0) {
        throw new SetupException("The generator failed.", "See why with: ./workshop doctor");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts the program, for a demonstration that then uses it. */
  public Program start(Program program, String... arguments) {
    String given = arguments.length == 0 ? "" : " -- " + String.join(" ", arguments);
    say("$ ./workshop run " + run.exercise().number() + " --solution" + given);
    return program.start(arguments);
  }

  /** Runs a program that ends by itself. */
  public void showToTheEnd(String... arguments) {
    Program program = start(run.program(), arguments);
    program.await("end with status 0", () -> program.hasEnded() && program.status() == 0);
    show(program);
  }

  /** Runs a program until it has printed this many lines, then presses Ctrl-C. */
  public void showLines(int count, String... arguments) {
    Program program = start(run.program(), arguments);
    program.await("print " + count + " lines", () -> program.output().lines().size() >= count);
    program.stop();
    show(program);
    say("^C");
  }

  /** What the program has printed, with the middle left out if it is long. */
  public void show(Program program) {
    List<String> lines = program.output().lines();
    if (lines.size() <= MAX_LINES_SHOWN + 1) {
      lines.forEach(audience);
      return;
    }
    lines.subList(0, MAX_LINES_SHOWN / 2).forEach(audience);
    say("... " + (lines.size() - MAX_LINES_SHOWN) + " more lines ...");
    lines.subList(lines.size() - MAX_LINES_SHOWN / 2, lines.size()).forEach(audience);
  }
}
