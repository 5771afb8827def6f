package workshop.testing.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import workshop.checks.build.ClassCache;
import workshop.checks.build.Libraries;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/** The check's own copy of the program under test. Each version of it is compiled once. */
final class GivenProgram {
  private final Workspace workspace = Workspace.current();
  private final Sources sources;
  private final List<Path> libraries;

  GivenProgram(Exercise exercise) {
    sources = exercise.solution().only(file -> file.contains("/given/"));
    libraries = new Libraries(workspace, Fetching.ON_STANDARD_ERROR).of(exercise, sources);
  }

  Path right() {
    return ClassCache.of(workspace, sources, libraries);
  }

  Path with(Bug bug) {
    return ClassCache.of(workspace, bug.seededIn(sources), libraries);
  }

  /** The names of the classes that differ in this folder. */
  List<String> changedIn(Path classes) {
    return sources.classNames().stream()
        .filter(name -> differs(name.replace('.', '/') + ".class", classes))
        .map(name -> name.substring(name.lastIndexOf('.') + 1))
        .toList();
  }

  private boolean differs(String file, Path classes) {
    try {
      return Files.exists(classes.resolve(file))
          && Files.mismatch(classes.resolve(file), right().resolve(file)) >= 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
