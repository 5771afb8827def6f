package workshop.streams.given;

import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import workshop.support.StopSignal;

/** Starts and stops a Streams application, which works on its own threads. */
public final class Application {
  private Application() {}

  /** Returns after Ctrl-C. If processing fails, it throws, so that the exit status is not 0. */
  public static void runUntilStopped(Topology topology, Properties config)
      throws InterruptedException {
    StopSignal stop = StopSignal.onCtrlC();
    CompletableFuture<Throwable> failure = new CompletableFuture<>();
    try (KafkaStreams streams = new KafkaStreams(topology, config)) {
      streams.setUncaughtExceptionHandler(cause -> {
        failure.complete(cause);
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
      });
      streams.start();
      while (!stop.requested() && !failure.isDone()) {
        stop.pause(Duration.ofMillis(100));
      }
      // A plain close() stays in the group, and the next start would wait for its session to end.
      streams.close(CloseOptions.groupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP));
    }
    if (failure.isDone()) {
      throw new IllegalStateException("Processing failed", failure.join());
    }
  }
}
