package workshop.checks.harness;

import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import workshop.agent.Protocol.Activity;
import workshop.support.SetupException;
import workshop.workspace.JvmVariables;

/** The ways in which any program can go wrong, whatever the exercise. */
final class CommonFailures {
  private static final int STATUS_WHEN_OUT_OF_MEMORY = 3;

  private record Advice(String why, String look) {}

  private final String programPackage;
  private final String prefix;
  private final Map<String, Advice> adviceByException = new LinkedHashMap<>();
  private boolean exceptionsAllowed;
  private int lastStepNeeded = Integer.MAX_VALUE;

  CommonFailures(String programPackage, String prefix) {
    this.programPackage = programPackage;
    this.prefix = prefix;
    explain(
        "configuration \"bootstrap.servers\"",
        "A client must be told where the cluster is. config, which the stub gives you, already has"
            + " bootstrap.servers.",
        "The Properties that the client is built from: add your settings to config.");
  }

  void explain(String exceptionText, String why, String look) {
    adviceByException.put(exceptionText, new Advice(why, look));
  }

  void allowExceptions(boolean allowed) {
    exceptionsAllowed = allowed;
  }

  void needStepsUpTo(int step) {
    lastStepNeeded = step;
  }

  private Optional<MatchResult> toDo(Child child) {
    return child.output.firstToDo().filter(it -> Integer.parseInt(it.group(1)) <= lastStepNeeded);
  }

  boolean hasSymptoms(Child child) {
    return toDo(child).isPresent()
        || child.clients.misuse().isPresent()
        || child.hasFlooded()
        || ranOutOfMemory(child)
        || child.output.unknownTopicOutside(prefix).isPresent()
        || (!exceptionsAllowed && hasCrashed(child));
  }

  Failure diagnose(Child child) {
    Optional<MatchResult> toDo = toDo(child);
    Optional<String> unknownTopic = child.output.unknownTopicOutside(prefix);
    Optional<Failure> misuse = child.clients.misuse();
    if (toDo.isPresent()) {
      String look = toDo.get().group(2) + ". Replace the call to Todo.step with your code.";
      return Failure.toDo(Integer.parseInt(toDo.get().group(1)), toDo.get().group(3), look);
    } else if (misuse.isPresent()) {
      return misuse.get();
    } else if (child.hasFlooded()) {
      Advice advice =
          adviceFor(child)
              .orElse(
                  new Advice(
                      "Endless output fills a disk, and hides the lines that matter.",
                      "A loop that prints and never waits or ends."));
      return seen("The program printed over %d MB, and was stopped.", Child.MAX_PRINTED_MEGABYTES)
          .expected("A few lines for each record.")
          .why(advice.why())
          .lookAt(advice.look());
    } else if (ranOutOfMemory(child)) {
      return seen("The program ran out of its %d MB of memory.", ProgramLauncher.HEAP_MEGABYTES)
          .expected("Memory that does not grow without limit.")
          .why("A topic has no end, so whatever grows with each record or poll will fill any heap.")
          .lookAt("Collections that you add to in a loop, and clients that you create in one.");
    } else if (unknownTopic.isPresent()) {
      return seen(
              "The program asked for the topic \"%s\", which does not exist.", unknownTopic.get())
          .expected("The topic that Settings names. In a check, that differs on each run.")
          .why("A client waits silently for an unknown topic, and names differ by environment.")
          .lookAt("Where you name the topic: use the variable that the stub gives you.");
    }
    List<String> trace = child.output.exception(programPackage);
    Advice advice =
        adviceFor(child)
            .orElse(new Advice("", "The message, and the first of your lines under it."));
    return seen("The program threw an exception:")
        .expected("")
        .why(advice.why())
        .lookAt(advice.look())
        .showing(trace);
  }

  private Optional<Advice> adviceFor(Child child) {
    return adviceByException.entrySet().stream()
        .filter(entry -> child.output.hasLine(entry.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  static void raiseIfOnlyReadingInput(List<ThreadAt> threads) {
    if (threads.size() == 1 && threads.get(0).activity() == Activity.READING_INPUT) {
      throw seen("The program is waiting for someone to type, at %s.", threads.get(0).place())
          .expected("It does its work with no input.")
          .why("A service gets no keyboard input, so it would wait forever.")
          .lookAt("That line, which reads System.in.");
    }
  }

  static Failure endlessLoop(ThreadAt thread, Duration waited) {
    return seen("After %d s the program was still busy at %s.", waited.toSeconds(), thread.place())
        .expected("Each loop ends, or waits for something.")
        .why("An endless loop takes a whole core, and the Kafka calls after it never run.")
        .lookAt("The loop around that line, and its condition.");
  }

  static Failure leftOver(ThreadAt thread) {
    return seen("The program's work was over, but the JVM did not exit. It is %s.", thread)
        .expected("It ends by itself.")
        .why("A thread that is not a daemon keeps the JVM alive, so the job never finishes.")
        .lookAt(
            thread.name().startsWith("pool-")
                ? "The executor that this thread belongs to: it needs a call to shutdown()."
                : "What starts that thread, and where it is closed or stopped.");
  }

  static SetupException jvmDidNotStart(Child child) {
    return new SetupException(
        "A JVM for the program did not start: " + String.join(" ", child.output.lastLines("")),
        JvmVariables.suspectedBefore("See what is wrong with: ./workshop doctor"));
  }

  private static boolean hasCrashed(Child child) {
    return child.output.hasUncaughtException()
        || (child.hasEnded() && child.status() == 1 && child.output.hasStackTrace());
  }

  private static boolean ranOutOfMemory(Child child) {
    return child.hasEnded()
        && child.status() == STATUS_WHEN_OUT_OF_MEMORY
        && child.output.hasLine("OutOfMemoryError");
  }
}
