package workshop.checks.harness;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import workshop.checks.course.Exercise;
import workshop.cluster.RegistryServer;
import workshop.support.SetupException;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/** A schema registry that checks have to themselves. It runs while the exercise needs one. */
final class CheckRegistry implements AutoCloseable {
  private final Workspace workspace;
  private @Nullable CompletableFuture<RegistryServer> server;

  CheckRegistry(Workspace workspace) {
    this.workspace = workspace;
  }

  /** It starts in the background, while the program is compiled. */
  void prepareFor(Exercise exercise, Fetching fetching) {
    boolean needed = exercise.needsRegistry();
    if (!needed || hasStopped()) {
      close();
    }
    if (needed && server == null) {
      Path jar = RegistryServer.fetch(workspace, fetching);
      server = CompletableFuture.supplyAsync(() -> RegistryServer.startPrivate(workspace, jar));
    }
  }

  /** Waits for the start. Empty if the exercise needs none. */
  Optional<RegistryServer> await() {
    try {
      return Optional.ofNullable(server).map(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** A verdict reached without it would blame the program. */
  void requireRunning() {
    if (hasStopped()) {
      throw new SetupException(
          "The check's own schema registry stopped, so there is no verdict.",
          "Check again. If it stops again, run: ./workshop doctor");
    }
  }

  private boolean hasStopped() {
    return server != null
        && server.isDone()
        && (server.isCompletedExceptionally() || !server.join().isRunning());
  }

  @Override
  public void close() {
    if (server != null) {
      server.thenAccept(RegistryServer::close).exceptionally(neverStarted -> null).join();
      server = null;
    }
  }
}
