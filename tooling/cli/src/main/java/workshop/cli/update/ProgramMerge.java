package workshop.cli.update;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The program of one exercise that is begun. If any file of it cannot be merged, all stay as the
 * attendee has them, as half of each version would not compile.
 */
final class ProgramMerge {
  private final Versions versions;
  private final String exercise;
  private final String successor;
  private final boolean isDone;
  private final List<FileMerge> files;
  private final List<FileMerge> withNewCode;
  private final Optional<FileMerge> clash;

  /** The successor is the exercise's name in the new course. */
  ProgramMerge(Versions versions, String exercise, String successor, boolean isDone) {
    this.versions = versions;
    this.exercise = exercise;
    this.successor = successor;
    this.isDone = isDone;
    String from = folderOf(exercise);
    String to = folderOf(successor);
    files =
        Stream.of(
                filesOf(versions.base(), exercise),
                filesOf(versions.mine(), exercise),
                filesOf(versions.next(), successor))
            .flatMap(List::stream)
            .distinct()
            .map(name ->
                new FileMerge(
                    to + name,
                    versions.base().read(from + name),
                    versions.mine().read(from + name),
                    versions.next().read(to + name)))
            .toList();
    withNewCode = files.stream().filter(FileMerge::changesCode).toList();
    clash = withNewCode.stream().filter(file -> file.asProgram().isEmpty()).findFirst();
  }

  static String folderOf(String exercise) {
    return "exercises/" + exercise + "/src/";
  }

  /** Gives each file on the attendee's disk, and what it is to hold. */
  void forEachFile(BiConsumer<FileMerge, Optional<String>> action) {
    boolean moves = !successor.equals(exercise);
    // A pass is about these very files.
    boolean stays = isDone || isGone() || clash.isPresent();
    for (FileMerge file : files) {
      Optional<FileMerge.Result> merged =
          stays || file.base().equals(file.next()) ? Optional.empty() : file.asProgram();
      action.accept(
          moves ? versions.of(file.name()) : file,
          merged.map(FileMerge.Result::content).orElse(file.mine()));
    }
    if (moves) {
      versions
          .mine()
          .namesIn(folderOf(exercise))
          .forEach(name -> action.accept(versions.of(name), Optional.empty()));
    }
  }

  /** What the attendee should know. Empty if there is nothing. */
  Optional<String> note() {
    List<String> sentences = new ArrayList<>();
    if (!successor.equals(exercise)) {
      sentences.add("It was called " + exercise + ", and your work has moved with it.");
    }
    String check = "Run: ./workshop check " + successor;
    String restart =
        "For the new stub, run ./workshop reset %s, and copy your steps from the saved version."
            .formatted(successor);
    if (isGone()) {
      sentences.add("It is no longer in the course. Your program stays in " + folderOf(exercise));
    } else if (isDone && !withNewCode.isEmpty()) {
      sentences.add("It is still done, and your files are as you left them.");
      sentences.add("But its given code has changed, so they may no longer compile or pass.");
      sentences.add(restart);
    } else if (isDone) {
      if (hasNewCheck()) {
        sentences.add("It is still done, but its check has changed. " + check);
      }
    } else if (clash.isPresent()) {
      String file = clash.get().name().replaceFirst(".*/", "");
      sentences.add("You and the course have both changed " + file + ".");
      sentences.add("Your files are as you left them. " + restart);
    } else {
      if (!versions
          .base()
          .read(readmeOf(exercise))
          .equals(versions.next().read(readmeOf(successor)))) {
        sentences.add("Its text has changed, so read " + readmeOf(successor) + " again.");
      }
      if (!withNewCode.isEmpty()) {
        sentences.add("Its new code is merged with yours, and the two may not fit. " + check);
      }
    }
    return Optional.of(String.join(" ", sentences)).filter(not(String::isEmpty));
  }

  private boolean isGone() {
    return versions.base().has(readmeOf(exercise)) && !versions.next().has(readmeOf(successor));
  }

  private boolean hasNewCheck() {
    return versions.changedIn("proposed-solutions/" + exercise + "/src/check").stream()
        .anyMatch(file -> file.next().isPresent() && file.changesCode());
  }

  private static String readmeOf(String exercise) {
    return "exercises/" + exercise + "/README.md";
  }

  /** Their paths in the program's folder. */
  static List<String> filesOf(Tree course, String exercise) {
    String folder = folderOf(exercise);
    return course.namesIn(folder).stream().map(name -> name.substring(folder.length())).toList();
  }
}
