package workshop.checks.build;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/** Loads a class that is kept with the course, such as a check or an incident, into this JVM. */
public final class Plugin {
  /** So that a class is loaded once, and stays warm from one save to the next. */
  private static final Map<Path, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Plugin() {}

  /**
   * Makes an instance of the one class of this type in the sources. They may use all that this JVM
   * has, the solution, and the solution's libraries.
   */
  public static <T> T load(Class<T> type, Sources sources, Exercise exercise, Libraries libraries) {
    return load(type, sources, libraries.withSolution(exercise), libraries.workspace());
  }

  /** The same, for sources that may use all that this JVM has, and these libraries. */
  public static <T> T load(
      Class<T> type, Sources sources, List<Path> libraries, Workspace workspace) {
    List<Path> own = new ArrayList<>(libraries);
    List<Path> classPath = new ArrayList<>(own);
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .forEach(entry -> classPath.add(Path.of(entry)));
    // The manifest of another jar may be all that names it, and a change in it must be noticed.
    classPath.add(workspace.jar("workshop-checks"));
    Path classes = ClassCache.of(workspace, sources, classPath);
    own.add(classes);
    ClassLoader loader =
        LOADERS.computeIfAbsent(
            classes,
            _ ->
                new URLClassLoader(
                    own.stream().map(Plugin::url).toArray(URL[]::new), type.getClassLoader()));
    try {
      for (String name : sources.classNames()) {
        Class<?> candidate = Class.forName(name, false, loader);
        if (type.isAssignableFrom(candidate)) {
          return candidate.asSubclass(type).getConstructor().newInstance();
        }
      }
      throw new ClassNotFoundException("no class there is a " + type.getSimpleName());
    } catch (LinkageError | ReflectiveOperationException e) {
      // A class whose constants have failed once cannot be used again.
      LOADERS.remove(classes);
      if (e.getCause() instanceof SetupException cause) {
        throw cause;
      }
      throw new SetupException(
          "%s cannot be loaded: %s"
              .formatted(sources.module(), e.getCause() == null ? e : e.getCause()),
          "It needs a public %s, in the package that its folder names, that takes no arguments."
              .formatted(type.getSimpleName()));
    }
  }

  private static URL url(Path entry) {
    try {
      return entry.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
  }
}
