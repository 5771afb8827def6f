package workshop.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Samples the memory that a changing set of processes holds between them. Where Linux gives it,
 * that is PSS, which counts a shared page such as a class archive's once. Elsewhere it is RSS.
 */
final class PeakMemory implements AutoCloseable {
  private static final boolean HAS_PSS = Files.exists(Path.of("/proc/self/smaps_rollup"));
  static final String MEASURE = HAS_PSS ? "PSS" : "RSS";

  /** A sample takes processor time from what is being measured. */
  private static final Duration BETWEEN_SAMPLES = Duration.ofMillis(500);

  private final CompletableFuture<Double> peak;
  private volatile boolean closed;

  PeakMemory(Supplier<List<Long>> pids) {
    peak = CompletableFuture.supplyAsync(() -> sample(pids));
  }

  /** Ends the sampling. */
  double megabytes() {
    close();
    return peak.join();
  }

  private double sample(Supplier<List<Long>> pids) {
    double most = megabytesOf(pids.get());
    while (!closed) {
      LockSupport.parkNanos(BETWEEN_SAMPLES.toNanos());
      most = Math.max(most, megabytesOf(pids.get()));
    }
    return most;
  }

  private static double megabytesOf(List<Long> pids) {
    try {
      return HAS_PSS
          ? pids.stream().mapToDouble(PeakMemory::proportionalMegabytes).sum()
          : Sandbox.megabytesOfLiving(pids).stream().mapToDouble(Double::doubleValue).sum();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static double proportionalMegabytes(long pid) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/" + pid + "/smaps_rollup"))) {
      return lines
          .filter(line -> line.startsWith("Pss:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
          .sum();
    } catch (IOException | UncheckedIOException hasEnded) {
      return 0;
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
