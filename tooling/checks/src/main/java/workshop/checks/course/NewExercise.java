package workshop.checks.course;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Disk;
import workshop.workspace.StateFiles;

/** Makes a small working exercise from {@code tooling/template}. */
public final class NewExercise {
  /** A longer name would break the template's lines in other places than the formatter does. */
  private static final int LONGEST_NAME = 40;

  private final Exercise exercise;

  private NewExercise(Exercise exercise) {
    this.exercise = exercise;
  }

  public static Exercise named(String typed, Path root) {
    Exercise exercise = new Exercise(typed.strip().toLowerCase(Locale.ROOT), root);
    if (!exercise.name().matches("\\d\\d(-[a-z0-9]+)+")
        || exercise.name().length() > LONGEST_NAME) {
      throw new SetupException(
          "\"" + TerminalText.printable(typed) + "\" cannot be the name of an exercise.",
          "Give two digits and words of a-z and 0-9, at most %d characters in all: 40-order-totals"
              .formatted(LONGEST_NAME));
    }
    new NewExercise(exercise).create();
    return exercise;
  }

  private void create() {
    List<Path> folders = List.of(exercise.solutionFolder(), exercise.folder());
    requireUnusedName(folders);
    Disk.requireRoom(exercise.root());
    try {
      for (Path folder : folders) {
        copyTemplateTo(folder);
      }
      Sources stub = Stub.of(exercise);
      stub.writeTo(exercise.folder());
      Files.writeString(exercise.folder().resolve("pom.xml"), stub.pom());
    } catch (IOException e) {
      folders.forEach(StateFiles::sweep);
      throw StateFiles.unusable(exercise.root(), e);
    }
    // Last, as Maven refuses a module that has no pom.
    folders.forEach(folder -> addModule(folder.resolveSibling("pom.xml")));
  }

  private void requireUnusedName(List<Path> folders) {
    for (Exercise other : Course.in(exercise.root()).exercises()) {
      if (other.number().equals(exercise.number())) {
        throw new SetupException(
            "The number " + other.number() + " is taken by " + other + ".",
            "Choose a number that is not in: ./workshop list");
      }
    }
    for (Path folder : folders) {
      if (Files.exists(folder)) {
        throw new SetupException(folder + " exists already.", "Move it, or choose another name.");
      }
    }
  }

  private void copyTemplateTo(Path folder) throws IOException {
    Path template =
        exercise
            .root()
            .resolve("tooling/template")
            .resolve(folder.getName(folder.getNameCount() - 2));
    try (Stream<Path> all = Files.walk(template)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        if (file.getFileName().toString().startsWith(".")) {
          continue;
        }
        String text = filledIn(Sources.textOf(file));
        Path target = folder.resolve(template.relativize(file));
        if (text.startsWith("package ")) {
          String packageName = text.substring("package ".length(), text.indexOf(';'));
          target = target.resolveSibling(packageName.replace('.', '/')).resolve(file.getFileName());
        }
        Files.createDirectories(target.getParent());
        Files.writeString(target, text);
      }
    }
  }

  private String filledIn(String text) {
    String words = exercise.name().substring("NN-".length());
    String joined = words.replace("-", "");
    String title = Character.toUpperCase(words.charAt(0)) + words.substring(1).replace('-', ' ');
    return text.replace("{{name}}", exercise.name())
        .replace("{{number}}", exercise.number())
        .replace("{{title}}", title)
        .replace("{{package}}", SourceVersion.isName(joined) ? joined : "exercise" + joined);
  }

  private void addModule(Path pom) {
    String module = "<module>" + exercise.name() + "</module>";
    String text = StateFiles.read(pom);
    if (!text.contains(module)) {
      StateFiles.write(pom, text.replaceFirst("(\\R) *</modules>", "$1    " + module + "$0"));
    }
  }
}
