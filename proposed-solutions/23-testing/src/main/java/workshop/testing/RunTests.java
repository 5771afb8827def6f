package workshop.testing;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClasspathRoots;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.discoveryRequest;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherFactory;
import workshop.support.Todo;

/** Runs the tests for ./workshop run. An IDE or Maven runs them without this class. */
public final class RunTests implements TestExecutionListener {
  private int passed;
  private int failed;

  public static void main(String[] args) throws URISyntaxException {
    Path classes =
        Path.of(RunTests.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    RunTests results = new RunTests();
    LauncherFactory.create()
        .execute(
            discoveryRequest()
                .selectors(selectClasspathRoots(Set.of(classes)))
                // An IDE compiles the tests into a folder of their own.
                .selectors(selectPackage(RunTests.class.getPackageName()))
                .build(),
            results);
    System.out.println(results.passed + " passed, " + results.failed + " failed.");
    System.exit(results.passed > 0 && results.failed == 0 ? 0 : 1);
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    System.out.println("skip  " + test.getDisplayName());
  }

  @Override
  public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == Status.FAILED) {
      failed++;
      System.out.println("FAIL  " + test.getDisplayName());
      result.getThrowable().filter(error -> !(error instanceof Todo)).ifPresent(RunTests::print);
    } else if (result.getStatus() == Status.ABORTED) {
      executionSkipped(test, "");
    } else if (test.isTest()) {
      passed++;
      System.out.println("pass  " + test.getDisplayName());
    }
  }

  private static void print(Throwable error) {
    System.out.print(error.toString().indent(6));
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frame.getClassName().startsWith("workshop.testing.")
          && !frame.getClassName().equals(RunTests.class.getName())) {
        System.out.println("      at " + frame);
      }
    }
  }
}
