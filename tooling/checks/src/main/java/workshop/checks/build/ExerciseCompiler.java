package workshop.checks.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import workshop.checks.course.Sources;
import workshop.workspace.StateFiles;

/** javac, in this JVM, with the libraries' indexes kept open from one save to the next. */
public final class ExerciseCompiler implements AutoCloseable {
  /** Not a later JDK's level, whose classes the drills could not read. */
  private static final String LEVEL = Integer.toString(Math.min(25, Runtime.version().feature()));

  private static final List<String> OPTIONS =
      List.of(
          "-g",
          "-parameters",
          "-nowarn",
          "-source",
          LEVEL,
          "-target",
          LEVEL,
          "-XDstringConcat=inline");
  private static final int MAX_ERRORS_SHOWN = 2;
  private static final int MAX_LINE_SHOWN = 72;

  /** With a capital, as in "package Map does not exist", it is a class that lacks its import. */
  private static final String MISSING_PACKAGE = "package [a-z][\\w.]* does not exist";

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files =
      javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
  private final Path classes;

  /** The folder is where the classes go. Whatever is in it is deleted. */
  public ExerciseCompiler(Path classes) {
    this.classes = classes;
  }

  /**
   * Returns the errors, as lines to show. There are none if it compiled.
   *
   * @param added those of the libraries that the pom adds. They may hold annotation processors.
   */
  public List<String> compile(Sources sources, List<Path> libraries, List<Path> added) {
    List<JavaFileObject> units = new ArrayList<>();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try {
      StateFiles.delete(classes);
      Files.createDirectories(classes);
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, libraries);
      files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, added);
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      for (var file : sources.files().entrySet()) {
        if (Sources.isJava(file.getKey())) {
          units.add(new Unit(sources.module().resolve(file.getKey()), file.getValue()));
        } else {
          Path copy = classes.resolve(file.getKey().split("/", 4)[3]);
          Files.createDirectories(copy.getParent());
          Files.write(copy, sources.bytesOf(file.getKey()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (units.isEmpty()) {
      return List.of("There is no Java file under src/main/java.");
    }
    List<String> options = new ArrayList<>(OPTIONS);
    if (added.isEmpty()) {
      options.add("-proc:none");
    }
    try {
      javac.getTask(Writer.nullWriter(), files, diagnostics, options, null, units).call();
    } catch (RuntimeException e) {
      if (added.isEmpty()) {
        throw e;
      }
      return List.of(
          "An annotation processor has failed: " + e.getMessage(),
          "In the exercise's pom.xml, choose a version of it that supports this JDK.");
    }
    var errors =
        diagnostics.getDiagnostics().stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .toList();
    List<String> lines = new ArrayList<>();
    errors.stream().limit(MAX_ERRORS_SHOWN).forEach(error -> lines.addAll(describe(error)));
    if (errors.size() > MAX_ERRORS_SHOWN) {
      lines.add("and " + (errors.size() - MAX_ERRORS_SHOWN) + " more");
    }
    if (errors.stream().anyMatch(error -> error.getMessage(Locale.ROOT).matches(MISSING_PACKAGE))) {
      lines.add("If that package is in a library, add the library to the exercise's pom.xml.");
    }
    return List.copyOf(lines);
  }

  private static List<String> describe(Diagnostic<? extends JavaFileObject> error) {
    List<String> lines =
        new ArrayList<>(
            error
                .getMessage(Locale.ROOT)
                .replaceAll("\\b(?:java|org|com|workshop)\\.(?:[a-z0-9]+\\.)*(?=[A-Z])", "")
                .lines()
                .limit(3)
                .toList());
    if (error.getSource() instanceof Unit unit && error.getPosition() != Diagnostic.NOPOS) {
      lines.set(0, unit.name + ":" + error.getLineNumber() + ": " + lines.get(0));
      lines.addAll(lineAndCaret(unit.text, (int) error.getPosition()));
    }
    return lines;
  }

  /** A long line is cut so that the caret stays in sight. */
  private static List<String> lineAndCaret(String text, int position) {
    int start = text.lastIndexOf('\n', position - 1) + 1;
    while (start < position && Character.isWhitespace(text.charAt(start))) {
      start++;
    }
    start = Math.max(start, position - MAX_LINE_SHOWN * 3 / 4);
    String line = text.substring(start, Math.min(text.length(), start + MAX_LINE_SHOWN));
    return List.of(
        "  " + line.lines().findFirst().orElse("").replace('\t', ' '),
        "  " + " ".repeat(position - start) + "^");
  }

  @Override
  public void close() {
    try {
      files.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Unit extends SimpleJavaFileObject {
    private final String name;
    private final String text;

    Unit(Path file, String text) {
      super(file.toUri(), Kind.SOURCE);
      this.name = file.getFileName().toString();
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }
}
