package workshop.cli.update;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an update does to the attendee's files. A program that cannot be merged stays whole as they
 * have it, as half of each version would not compile. Any other file is then the new course's.
 */
final class Merge {
  private static final Pattern IN_A_PROGRAM = Pattern.compile("exercises/([^/]+)/src/.*");

  /** Each file that changes, with its new content or none. */
  final Map<String, Optional<String>> changes = new TreeMap<>();

  /** By exercise or file. */
  final Map<String, String> attention = new TreeMap<>();

  /** Each exercise that is begun, and the name that it has in the new course. */
  final Map<String, String> successors = new TreeMap<>();

  private final List<FileMerge> changed;
  private final Map<String, String> seen = new HashMap<>();
  private final Tree base;
  private final Tree mine;
  private final Tree next;
  private final Predicate<String> isDone;

  /** {@code isDone} is asked with an exercise's name. */
  Merge(Tree base, Tree mine, Tree next, Predicate<String> isDone) {
    this.base = base;
    this.mine = mine;
    this.next = next;
    this.isDone = isDone;
    changed =
        namesIn("", base, next).stream()
            .filter(name -> !base.read(name).equals(next.read(name)))
            .map(this::versionsOf)
            .toList();
    Set<String> begun = begunExercises();
    begun.forEach(exercise -> successors.put(exercise, successorOf(exercise)));
    for (FileMerge file : changed) {
      if (exerciseOf(file.name())
          .filter(it -> begun.contains(it) || successors.containsValue(it))
          .isEmpty()) {
        mergeOrReplace(file);
      }
    }
    successors.forEach(this::mergeProgram);
  }

  /** With a file of the stub changed, or a class of their own. */
  private Set<String> begunExercises() {
    return namesIn("exercises", base, mine).stream()
        .filter(name -> exerciseOf(name).isPresent())
        .filter(
            name -> base.has(name) ? versionsOf(name).isEdited() : name.matches(".*/\\w+\\.java"))
        .flatMap(name -> exerciseOf(name).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private void mergeOrReplace(FileMerge file) {
    Optional<FileMerge.Result> merged = file.asText();
    if (merged.isEmpty() && file.mine().isPresent()) {
      attention.put(
          file.name(),
          file.next().isPresent()
              ? "You and the course changed the same lines. It is now the course's, and yours is saved."
              : "The course no longer has this file. Your version is saved.");
    }
    change(file, merged.map(FileMerge.Result::content).orElse(file.next()));
  }

  /** The exercises that only the new course has, and that are no begun one under another name. */
  List<String> newExercises() {
    return exercisesOnlyIn(next, base).filter(not(successors::containsValue)).toList();
  }

  /** One that is gone may have a new number or a new title, but not both. */
  private String successorOf(String exercise) {
    List<String> parts = List.of(exercise.split("-", 2));
    List<String> candidates =
        exercisesOnlyIn(next, base)
            .filter(it -> mine.namesIn(programOf(it)).isEmpty() && !successors.containsValue(it))
            .toList();
    return Stream.concat(
            candidates.stream().filter(it -> it.endsWith("-" + parts.getLast())),
            candidates.stream().filter(it -> it.startsWith(parts.getFirst() + "-")))
        .filter(_ -> exercisesOnlyIn(base, next).anyMatch(exercise::equals))
        .findFirst()
        .orElse(exercise);
  }

  private void mergeProgram(String exercise, String successor) {
    String from = programOf(exercise);
    String to = programOf(successor);
    List<FileMerge> files =
        Stream.concat(
                namesIn(from, base, mine).stream().map(name -> name.substring(from.length())),
                next.namesIn(to).stream().map(name -> name.substring(to.length())))
            .distinct()
            .map(it ->
                new FileMerge(
                    to + it, base.read(from + it), mine.read(from + it), next.read(to + it)))
            .toList();
    List<FileMerge> newCode = files.stream().filter(FileMerge::changesCode).toList();
    Optional<FileMerge> clash = newCode.stream().filter(it -> it.asProgram().isEmpty()).findFirst();
    boolean isGone = base.has(readmeOf(exercise)) && !next.has(readmeOf(successor));
    // A pass is about these very files.
    boolean done = isDone.test(exercise) || isDone.test(successor);
    for (FileMerge file : files) {
      boolean stays = isGone || done || clash.isPresent() || file.base().equals(file.next());
      Optional<FileMerge.Result> merged = stays ? Optional.empty() : file.asProgram();
      FileMerge replaced = from.equals(to) ? file : versionsOf(file.name());
      change(replaced, merged.map(FileMerge.Result::content).orElse(file.mine()));
    }

    List<String> notes = new ArrayList<>();
    if (!successor.equals(exercise)) {
      mine.namesIn(from).forEach(name -> change(versionsOf(name), Optional.empty()));
      notes.add("It was called " + exercise + ", and your work has moved with it.");
    }
    String check = "Run: ./workshop check " + successor;
    String restart =
        "For the new stub, run ./workshop reset "
            + successor
            + ", and copy your steps from the saved version.";
    if (isGone) {
      notes.add("It is no longer in the course. Your program stays in " + from);
    } else if (done && !newCode.isEmpty()) {
      notes.add(
          "It is still done, and your files are as you left them. But its given code has changed, so they");
      notes.add("may no longer compile or pass. " + restart);
    } else if (done && hasNewCheck(exercise)) {
      notes.add("It is still done, but its check has changed. " + check);
    } else if (clash.isPresent()) {
      notes.add(
          "You and the course have both changed "
              + clash.get().name().replaceFirst(".*/", "")
              + ".");
      notes.add("Your files are as you left them. " + restart);
    } else if (!done) {
      if (!base.read(readmeOf(exercise)).equals(next.read(readmeOf(successor)))) {
        notes.add("Its text has changed, so read " + readmeOf(successor) + " again.");
      }
      if (!newCode.isEmpty()) {
        notes.add("Its new code is merged with yours, and the two may not fit. " + check);
      }
    }
    if (!notes.isEmpty()) {
      attention.put(successor, String.join(" ", notes));
    }
  }

  private boolean hasNewCheck(String exercise) {
    return changed.stream()
        .filter(file -> file.name().startsWith("proposed-solutions/" + exercise + "/src/check/"))
        .anyMatch(file -> file.next().isPresent() && file.changesCode());
  }

  private void change(FileMerge file, Optional<String> content) {
    if (!content.equals(file.mine())) {
      changes.put(file.name(), content);
      file.mine().ifPresent(old -> seen.put(file.name(), old));
    }
  }

  private FileMerge versionsOf(String name) {
    return new FileMerge(name, base.read(name), mine.read(name), next.read(name));
  }

  private static List<String> namesIn(String folder, Tree first, Tree second) {
    return Stream.of(first, second).flatMap(it -> it.namesIn(folder).stream()).distinct().toList();
  }

  private static Stream<String> exercisesOnlyIn(Tree course, Tree other) {
    return course.namesIn("exercises").stream()
        .filter(name -> name.matches("exercises/[^/]+/README\\.md") && !other.has(name))
        .map(name -> name.split("/", -1)[1]);
  }

  private static String programOf(String exercise) {
    return "exercises/" + exercise + "/src/";
  }

  private static String readmeOf(String exercise) {
    return "exercises/" + exercise + "/README.md";
  }

  private static Optional<String> exerciseOf(String name) {
    return Optional.of(IN_A_PROGRAM.matcher(name)).filter(Matcher::matches).map(it -> it.group(1));
  }

  boolean isEmpty() {
    return changes.isEmpty() && attention.isEmpty();
  }

  /** What a file that changes held when it was merged. It may have been saved again since. */
  Optional<String> seen(String name) {
    return Optional.ofNullable(seen.get(name));
  }

  /** Writes the files that get new content. */
  void writeTo(Tree folder) throws IOException {
    for (var change : changes.entrySet()) {
      if (change.getValue().isPresent()) {
        folder.write(change.getKey(), change.getValue().get(), next.isExecutable(change.getKey()));
      }
    }
  }
}
