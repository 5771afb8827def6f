package workshop.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import workshop.support.Platform;
import workshop.support.Processes;

/** Runs Apicurio Registry for as long as it has users. See {@link RegistryServer} for the files. */
public final class RegistryMain {
  private static final int SECONDS_TO_STOP = 3;

  private RegistryMain() {}

  /** The argument is the port. The registry's folder is the working folder. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Platform.ignoreUsersLocale();
    // Neither is ever closed: the locks last as long as the JVM.
    FileChannel lock = FileChannel.open(Path.of("lock"), CREATE, WRITE);
    FileChannel users = FileChannel.open(Path.of("users"), CREATE, WRITE);
    if (lock.tryLock(0, 1, false) == null) {
      System.err.println("Another command is starting it.");
      return;
    }
    long pid = ProcessHandle.current().pid();
    Files.writeString(Path.of("port"), args[0]);
    lock.lock(pid, 1, false);
    Files.writeString(Path.of("pid"), Long.toString(pid));
    Processes.when(() -> isUnused(users), RegistryMain::stop);
    try {
      Class.forName("io.quarkus.runner.GeneratedMain")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
    } finally {
      // A channel that is collected is closed.
      Reference.reachabilityFence(lock);
    }
  }

  /** Once this is true, a new user waits for this JVM to end, and then starts another. */
  private static boolean isUnused(FileChannel users) {
    try {
      return users.tryLock() != null;
    } catch (IOException e) {
      return true;
    }
  }

  private static void stop() {
    CompletableFuture.delayedExecutor(SECONDS_TO_STOP, TimeUnit.SECONDS, Runnable::run)
        .execute(Processes::halt);
    System.exit(0);
  }
}
