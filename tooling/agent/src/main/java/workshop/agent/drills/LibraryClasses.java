package workshop.agent.drills;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Loads rewritten classes in place of a library's own. To put them first on the class path would do
 * the same, but the JVM would then ignore its class archive.
 */
public final class LibraryClasses {
  /** Among the program's classes. Each file in it has its class's name. */
  public static final String FOLDER = "library-classes";

  private LibraryClasses() {}

  /** To be called before anything uses the library. */
  static void define(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      Method define =
          ClassLoader.class.getDeclaredMethod(
              "defineClass", String.class, byte[].class, int.class, int.class);
      define.setAccessible(true);
      for (Path file : files.toList()) {
        byte[] code = Files.readAllBytes(file);
        String name = file.getFileName().toString();
        define.invoke(ClassLoader.getSystemClassLoader(), name, code, 0, code.length);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A library's class cannot be replaced", e);
    }
  }
}
