package workshop.testing.check;

import static java.util.function.Predicate.not;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.platform.engine.CancellationToken;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import workshop.support.Todo;
import workshop.testing.check.Report.Event;

/** Writes JUnit's events to a report, and ends the round at the first failure. */
record Reporter(Report report, CancellationToken stop, Path tests)
    implements TestExecutionListener {
  private static final int LINES_OF_MESSAGE = 6;
  private static final int FRAMES = 2;

  @Override
  public void executionStarted(TestIdentifier test) {
    report.add(Event.STARTED, nameOf(test));
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    report.add(Event.SKIPPED, nameOf(test));
  }

  @Override
  public synchronized void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Throwable error = result.getThrowable().orElse(null);
    if (error instanceof Todo) {
      // It has printed which step it is, and the harness reads that.
      return;
    }
    if (error == null) {
      if (test.isTest()) {
        report.add(Event.PASSED, nameOf(test));
      }
    } else if (result.getStatus() == Status.ABORTED) {
      report.add(Event.SKIPPED, nameOf(test));
    } else if (!stop.isCancellationRequested()) {
      stop.cancel();
      report.add(Event.FAILED, nameOf(test));
      describe(error).forEach(line -> report.add(Event.DETAIL, line));
    }
  }

  private Stream<String> describe(Throwable error) {
    return Stream.concat(
        error
            .toString()
            .replaceFirst("^([a-z]\\w*\\.)+", "")
            .lines()
            .filter(not(String::isBlank))
            .limit(LINES_OF_MESSAGE)
            .map(line -> line.replaceFirst("(?s)(?<=^.{200}).+", "...")),
        Stream.of(error.getStackTrace())
            .filter(frame ->
                Files.exists(tests.resolve(frame.getClassName().replace('.', '/') + ".class")))
            .limit(FRAMES)
            .map(frame -> "  at " + frame.getFileName() + ":" + frame.getLineNumber()));
  }

  private static String nameOf(TestIdentifier test) {
    return test.getSource().orElse(null) instanceof MethodSource method
        ? method.getClassName().replaceFirst(".*\\.", "") + "." + method.getMethodName()
        : test.getDisplayName();
  }
}
