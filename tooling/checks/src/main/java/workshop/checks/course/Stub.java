package workshop.checks.course;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import workshop.support.SetupException;

/** Derives what the attendee starts from, out of the solution and the task. */
public final class Stub {
  private static final String TODO_IMPORT = "import workshop.support.Todo;\n";
  private static final Pattern RETURNS_A_VALUE = Pattern.compile("(?m)^ *return[ \n]");
  private static final int LINE_LENGTH = 100;

  private Stub() {}

  public static Sources of(Exercise exercise) {
    Sources stub = new Sources(exercise.folder(), pom(exercise), exercise.solution().files());
    List<String> instructions = exercise.task().steps();
    List<Step> steps = Step.in(stub);
    // From the last to the first, so that each step is still where it was found.
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (step.number() < 1 || step.number() > instructions.size()) {
        throw new SetupException(
            "The solution of %s marks a step %d, and its README has no such step."
                .formatted(exercise, step.number()),
            "Describe it under \"## Steps\" in " + exercise.folder().resolve("README.md"));
      }
      String rest = stub.files().getOrDefault(step.file(), "").substring(step.end());
      stub = step.replace(stub, todo(step, instructions.get(step.number() - 1), rest));
    }
    for (String file : steps.stream().filter(Step::isStatements).map(Step::file).toList()) {
      stub = stub.with(file, withTodoImport(stub.files().getOrDefault(file, "")));
    }
    return stub;
  }

  /** The solution as an attendee would have written it: with no marks around the steps. */
  public static Sources completed(Exercise exercise) {
    Sources sources = exercise.solution();
    List<Step> steps = Step.in(sources);
    for (int i = steps.size() - 1; i >= 0; i--) {
      sources = steps.get(i).replace(sources, steps.get(i).code());
    }
    return sources;
  }

  /** Without the solution's profiles, which are for its own tests. */
  public static String pom(Exercise exercise) {
    return Sources.pomIn(exercise.solutionFolder())
        .replaceFirst("(?s)\\s*<profiles>.*</profiles>", "")
        .replaceFirst(
            "workshop\\.solutions(</groupId>\\s*<artifactId>)solutions",
            "workshop.exercises$1exercises")
        .replace(exercise.name() + "-solution", exercise.name());
  }

  /** The files that hold the steps, from the first step on. */
  public static List<Path> filesToEdit(Exercise exercise) {
    return Step.in(exercise.solution()).stream()
        .sorted((a, b) -> Integer.compare(a.number(), b.number()))
        .map(step -> exercise.folder().resolve(step.file()))
        .distinct()
        .toList();
  }

  private static String todo(Step step, String instruction, String rest) {
    String comment = step.indent() + (Sources.isJava(step.file()) ? "// " : "# ");
    String text =
        "TODO step " + step.number() + ". " + instruction.replaceAll("^\\*\\*.*?\\*\\* ", "");
    StringBuilder todo = new StringBuilder();
    for (String line : Prose.wrap(text, LINE_LENGTH - comment.length())) {
      todo.append(comment).append(line).append('\n');
    }
    if (!step.isStatements()) {
      return todo.toString();
    }
    boolean mustNotReturn =
        RETURNS_A_VALUE.matcher(step.code()).find() && rest.stripLeading().startsWith("}");
    return todo.append(step.indent())
        .append(mustNotReturn ? "throw " : "")
        .append("Todo.step(%d, \"%s\");\n".formatted(step.number(), step.title()))
        .toString();
  }

  /** The solution's imports stay: they spare the attendee a search, and are a hint. */
  private static String withTodoImport(String source) {
    if (source.contains(TODO_IMPORT)) {
      return source;
    }
    int at = source.indexOf('\n', source.indexOf("package ")) + 2;
    for (var line : Pattern.compile("(?m)^import .*\n").matcher(source).results().toList()) {
      if (line.group().compareTo(TODO_IMPORT) > 0) {
        at = line.start();
        break;
      }
      at = line.end();
    }
    return source.substring(0, at) + TODO_IMPORT + source.substring(at);
  }
}
