package workshop.cli.update;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.util.Collections;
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
 * What an update does to the attendee's files. Each exercise that is begun has a {@link
 * ProgramMerge}. Any other file that cannot be merged becomes the new course's.
 */
final class Merge {
  private static final Pattern IN_A_PROGRAM = Pattern.compile("exercises/([^/]+)/src/.*");

  /** Each file that changes, with its new content or none. */
  final Map<String, Optional<String>> changes = new TreeMap<>();

  /** By exercise or file. */
  final Map<String, String> attention = new TreeMap<>();

  /** Each exercise that is begun, and the name that it has in the new course. */
  final Map<String, String> successors = new TreeMap<>();

  private final Map<String, String> seen = new HashMap<>();
  private final Versions versions;

  /** {@code isDone} is asked with an exercise's name. */
  Merge(Tree base, Tree mine, Tree next, Predicate<String> isDone) {
    versions = new Versions(base, mine, next);
    begunExercises().forEach(exercise -> successors.put(exercise, successorOf(exercise)));
    versions.changedIn("").stream()
        .filter(file ->
            exerciseOf(file.name())
                .filter(it -> successors.containsKey(it) || successors.containsValue(it))
                .isEmpty())
        .forEach(this::mergeOrReplace);
    successors.forEach((exercise, successor) -> {
      boolean done = isDone.test(exercise) || isDone.test(successor);
      ProgramMerge program = new ProgramMerge(versions, exercise, successor, done);
      program.forEachFile(this::change);
      program.note().ifPresent(note -> attention.put(successor, note));
    });
  }

  boolean isEmpty() {
    return changes.isEmpty() && attention.isEmpty();
  }

  /** The exercises that only the new course has, and that are no begun one under another name. */
  List<String> newExercises() {
    return exercisesOnlyIn(versions.next(), versions.base())
        .filter(not(successors::containsValue))
        .toList();
  }

  /** What a file that changes held when it was merged. It may have been saved again since. */
  Optional<String> seen(String name) {
    return Optional.ofNullable(seen.get(name));
  }

  /** Writes the files that get new content. */
  void writeTo(Tree folder) throws IOException {
    for (var change : changes.entrySet()) {
      String name = change.getKey();
      if (change.getValue().isPresent()) {
        folder.write(name, change.getValue().get(), versions.next().isExecutable(name));
      }
    }
  }

  /** With a file of the stub changed, or a class of their own. */
  private Set<String> begunExercises() {
    return Stream.of(versions.base(), versions.mine())
        .flatMap(tree -> tree.namesIn("exercises").stream())
        .distinct()
        .filter(IN_A_PROGRAM.asMatchPredicate())
        .filter(name ->
            versions.base().has(name)
                ? versions.of(name).isEdited()
                : name.matches(".*/\\w+\\.java"))
        .flatMap(name -> exerciseOf(name).stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** One that is gone may have a new number or a new title, but not both. */
  private String successorOf(String exercise) {
    if (exercisesOnlyIn(versions.base(), versions.next()).noneMatch(exercise::equals)) {
      return exercise;
    }
    List<String> parts = List.of(exercise.split("-", 2));
    List<String> candidates =
        newExercises().stream()
            .filter(it -> versions.mine().namesIn(ProgramMerge.folderOf(it)).isEmpty())
            .toList();
    return Stream.concat(
            candidates.stream().filter(it -> it.replaceFirst("^\\d+-", "").equals(parts.getLast())),
            candidates.stream()
                .filter(it -> it.startsWith(parts.getFirst() + "-") && isSameProgram(exercise, it)))
        .findFirst()
        .orElse(exercise);
  }

  /** A number may also have been given to quite another exercise. */
  private boolean isSameProgram(String exercise, String other) {
    return !Collections.disjoint(
        ProgramMerge.filesOf(versions.base(), exercise),
        ProgramMerge.filesOf(versions.next(), other));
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

  private void change(FileMerge file, Optional<String> content) {
    if (!content.equals(file.mine())) {
      changes.put(file.name(), content);
      file.mine().ifPresent(old -> seen.put(file.name(), old));
    }
  }

  private static Stream<String> exercisesOnlyIn(Tree course, Tree other) {
    return course.namesIn("exercises").stream()
        .filter(name -> name.matches("exercises/[^/]+/README\\.md") && !other.has(name))
        .map(name -> name.split("/", -1)[1]);
  }

  private static Optional<String> exerciseOf(String name) {
    return Optional.of(IN_A_PROGRAM.matcher(name)).filter(Matcher::matches).map(it -> it.group(1));
  }
}
