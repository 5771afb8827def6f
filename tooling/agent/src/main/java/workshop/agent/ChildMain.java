package workshop.agent;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import workshop.support.Platform;
import workshop.support.Processes;

/** Runs a program as java would, and stops it cleanly if the command that started it is killed. */
public final class ChildMain {
  private static final int SECONDS_TO_STOP = 10;

  private ChildMain() {}

  /**
   * Arguments: the command's process id; whether any input means Ctrl-C, which is how a parent asks
   * for a clean stop on Windows; the main class; and that class's arguments.
   */
  public static void main(String[] args) throws Throwable {
    Platform.ignoreUsersLocale();
    Processes.whenEnded(
        Long.parseLong(args[0]),
        () -> {
          // No one is left to kill a program whose shutdown hook hangs.
          CompletableFuture.delayedExecutor(SECONDS_TO_STOP, TimeUnit.SECONDS, Runnable::run)
              .execute(Processes::halt);
          stop();
        });
    if (Boolean.parseBoolean(args[1])) {
      InputStream requests = System.in;
      System.setIn(new SilentInput());
      Processes.when(() -> hasInput(requests), ChildMain::stop);
    }
    MainMethod.of(args[2]).call(Arrays.asList(args).subList(3, args.length));
  }

  private static boolean hasInput(InputStream requests) {
    try {
      return requests.available() > 0;
    } catch (IOException brokenPipe) {
      return true;
    }
  }

  private static void stop() {
    System.exit(Protocol.STATUS_AFTER_CTRL_C);
  }
}
