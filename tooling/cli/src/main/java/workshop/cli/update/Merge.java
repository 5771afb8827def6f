package workshop.cli.update;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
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
  final SortedMap<String, Optional<String>> changes = new TreeMap<>();

  /** By exercise or file. */
  final SortedMap<String, String> attention = new TreeMap<>();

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
    List<FileMerge> changed =
        Stream.concat(base.namesIn("").stream(), next.namesIn("").stream())
            .distinct()
            .filter(name -> !base.read(name).equals(next.read(name)))
            .map(this::versionsOf)
            .toList();
    Set<String> begun = begunExercises();
    changed.stream()
        .filter(file -> exerciseOf(file.name()).filter(begun::contains).isEmpty())
        .forEach(this::mergeOrReplace);
    begun.forEach(exercise -> mergeProgram(exercise, changed));
  }

  /** With a file of the stub changed, or a class of their own. */
  Set<String> begunExercises() {
    return Stream.of(base, mine)
        .flatMap(tree -> tree.namesIn("exercises").stream())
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
              ? "you and the course changed the same lines. It is now the course's, and yours is saved."
              : "the course no longer has this file. Your version is saved.");
    }
    change(file, merged.map(FileMerge.Result::content).orElse(file.next()));
  }

  private void mergeProgram(String exercise, List<FileMerge> changed) {
    String folder = "exercises/" + exercise + "/";
    List<FileMerge> files = under(folder + "src/", changed);
    boolean newCode = files.stream().anyMatch(FileMerge::changesCode);
    String check = "./workshop check " + exercise;
    String restart =
        " Your files are as you left them. For the new stub, run ./workshop reset %s, and copy your"
                .formatted(exercise)
            + " steps from the saved version.";
    if (base.has(folder + "README.md") && !next.has(folder + "README.md")) {
      attention.put(
          exercise, "it is no longer in the course. Your program stays in " + folder + "src.");
    } else if (isDone.test(exercise)) {
      // The pass is about these very files.
      if (newCode) {
        attention.put(exercise, "it is still done, but its given code has changed." + restart);
      } else if (under("proposed-solutions/" + exercise + "/src/check/", changed).stream()
          .anyMatch(FileMerge::changesCode)) {
        attention.put(exercise, "it is still done, but its check has changed. Run: " + check);
      }
    } else if (files.stream().anyMatch(file -> file.asProgram().isEmpty() && file.changesCode())) {
      attention.put(exercise, "the course has changed code that you changed too." + restart);
    } else {
      files.forEach(file -> file.asProgram().ifPresent(merged -> change(file, merged.content())));
      if (newCode) {
        attention.put(exercise, "its new given code is merged with what you wrote. Run: " + check);
      } else if (!under(folder + "README.md", changed).isEmpty()) {
        attention.put(
            exercise,
            "its text has changed. Your code is kept. Read " + folder + "README.md again.");
      }
    }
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

  private static List<FileMerge> under(String start, List<FileMerge> files) {
    return files.stream().filter(file -> file.name().startsWith(start)).toList();
  }

  private static Optional<String> exerciseOf(String name) {
    return Optional.of(IN_A_PROGRAM.matcher(name)).filter(Matcher::matches).map(it -> it.group(1));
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
