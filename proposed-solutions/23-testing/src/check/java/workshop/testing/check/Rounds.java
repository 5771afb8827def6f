package workshop.testing.check;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClasspathRoots;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.discoveryRequest;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Set;
import org.junit.platform.engine.CancellationToken;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs in the attendee's JVM: their tests, on one version of the given program after another. */
final class Rounds {
  private Rounds() {}

  /** Arguments: the attendee's classes; then, for each round, a version's classes and a report. */
  public static void main(String[] args) throws IOException {
    Path tests = Path.of(args[0]);
    Launcher junit = LauncherFactory.create();
    for (int i = 1; i < args.length; i += 2) {
      Report report = new Report(Path.of(args[i + 1]));
      CancellationToken stop = CancellationToken.create();
      try (var classes = new OwnClassesFirst(Path.of(args[i]), tests)) {
        Thread.currentThread().setContextClassLoader(classes);
        junit.execute(
            discoveryRequest()
                .selectors(selectClasspathRoots(Set.of(tests)))
                .forExecution()
                .listeners(new Reporter(report, stop, tests))
                .cancellationToken(stop)
                .build());
      }
      report.add(Report.Event.FINISHED, "");
      // What the tests print on a seeded bug would only confuse.
      System.setOut(new PrintStream(OutputStream.nullOutputStream()));
      System.setErr(System.out);
    }
  }

  /** The version hides the attendee's copy of the program. Each round has new static fields. */
  private static final class OwnClassesFirst extends URLClassLoader {
    OwnClassesFirst(Path version, Path tests) throws IOException {
      super(new URL[] {version.toUri().toURL(), tests.toUri().toURL()});
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (findResource(name.replace('.', '/') + ".class") == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }
}
