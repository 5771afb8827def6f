package workshop.checks.mutants;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import workshop.checks.build.Libraries;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/** Finds the mutants that are worth judging: those that compile, each to bytecode of its own. */
public final class Mutants {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

  /** With no line numbers or variable names, a change of layout leaves the bytecode the same. */
  private static final List<String> OPTIONS = List.of("-g:none", "-proc:none", "-nowarn");

  private Mutants() {}

  public static List<Mutant> of(Exercise exercise, Workspace workspace) {
    Libraries libraries = new Libraries(workspace, Fetching.ON_STANDARD_ERROR);
    // Only the changed file is compiled. It finds the others among the solution's classes.
    return of(exercise.solution(), libraries.withSolution(exercise));
  }

  static List<Mutant> of(Sources solution, List<Path> classPath) {
    try (StandardJavaFileManager files = JAVAC.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      List<Mutant> candidates = Mutant.candidates(solution);
      Set<ByteBuffer> seen = new HashSet<>();
      for (String file : candidates.stream().map(Mutant::file).distinct().toList()) {
        StringWriter errors = new StringWriter();
        seen.add(
            compile(files, file, solution.files().get(file), errors)
                .orElseThrow(
                    () -> new IllegalStateException("The solution does not compile:\n" + errors)));
      }
      List<Mutant> mutants = new ArrayList<>();
      for (Mutant mutant : candidates) {
        var bytecode = compile(files, mutant.file(), mutant.text(), Writer.nullWriter());
        if (bytecode.isPresent() && seen.add(bytecode.get())) {
          mutants.add(mutant);
        }
      }
      return mutants;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<ByteBuffer> compile(
      JavaFileManager files, String path, String text, Writer errors) {
    var bytecode = new ByteArrayOutputStream();
    var inMemory =
        new ForwardingJavaFileManager<>(files) {
          @Override
          public JavaFileObject getJavaFileForOutput(
              Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
              @Override
              public OutputStream openOutputStream() {
                return bytecode;
              }
            };
          }
        };
    var units = List.of(JavaFile.inMemory(path, text));
    return JAVAC.getTask(errors, inMemory, null, OPTIONS, null, units).call()
        ? Optional.of(ByteBuffer.wrap(bytecode.toByteArray()))
        : Optional.empty();
  }
}
