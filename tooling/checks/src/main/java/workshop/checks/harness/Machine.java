package workshop.checks.harness;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.utils.Utils;

/**
 * Watches how the machine treats one run of a check: whether anything stalled, and how much of a
 * core a thread gets when it wants one. The system's load average would say less: it is a minute
 * behind, Windows has none, and in a container it is the host's.
 */
final class Machine implements AutoCloseable {
  /** A shorter pause breaks no limit: the tightest, a session's timeout, is a few seconds. */
  private static final Duration STALL = Duration.ofSeconds(2);

  private static final Duration TICK = Duration.ofMillis(20);
  private static final Duration BETWEEN_SAMPLES = Duration.ofMillis(1500);
  private static final Duration SAMPLE = Duration.ofMillis(50);
  private static final Duration CAREFUL_SAMPLE = Duration.ofMillis(500);

  /** As long as the usual limit of a wait. */
  private static final Duration RECENT = Duration.ofSeconds(10);

  /** Between two readings of the clock, a longer gap means that the thread was not running. */
  private static final Duration DESCHEDULED = Duration.ofNanos(200_000);

  private static final Duration PROMPT_ANSWER = Duration.ofMillis(50);
  private static final int MAX_SLOWDOWN = 10;

  /** With this share of a core, a check runs at about its usual speed. */
  private static final double AMPLE = 0.5;

  private record Sample(long start, double share, Duration brokerAnswer) {
    double slowdown() {
      double ofBroker = (double) brokerAnswer.toNanos() / PROMPT_ANSWER.toNanos();
      return Math.min(MAX_SLOWDOWN, Math.max(1, Math.max(AMPLE / share, ofBroker)));
    }
  }

  /** Both clocks, as on most systems only the wall clock continues while a laptop sleeps. */
  private record Moment(long nanos, long millis) {
    static Moment now() {
      return new Moment(System.nanoTime(), System.currentTimeMillis());
    }

    long millisSince() {
      Moment now = now();
      return Math.max(Duration.ofNanos(now.nanos - nanos).toMillis(), now.millis - millis);
    }
  }

  private final String servers;
  private final List<Sample> samples = new CopyOnWriteArrayList<>();
  private volatile long longestPauseMs;
  private volatile Moment roundStart = Moment.now();
  private volatile long sampleDue = System.nanoTime() + BETWEEN_SAMPLES.toNanos();
  private volatile boolean stallNoted;
  private volatile boolean closed;

  private Machine(String servers) {
    this.servers = servers;
  }

  static Machine watch(String servers) {
    Machine machine = new Machine(servers);
    Thread thread = new Thread(machine::keepWatching, "machine-watch");
    thread.setDaemon(true);
    thread.start();
    return machine;
  }

  /** For a stall that only a program has met. */
  void noteStall() {
    stallNoted = true;
  }

  /** Whether this process, a program or the broker has been paused at any time. */
  boolean hasStalled() {
    // After a freeze, the thread that asks may well run before the one that watches.
    return stallNoted || Math.max(roundStart.millisSince(), longestPauseMs) >= STALL.toMillis();
  }

  /** The share of a core that a thread has recently had, beside the check's own programs. */
  double recentShare() {
    return samples.stream()
        .filter(sample -> !Clock.hasPassed(RECENT, sample.start()))
        .mapToDouble(Sample::share)
        .average()
        .orElse(1);
  }

  static double shareNow() {
    return shareOfACore(CAREFUL_SAMPLE);
  }

  /**
   * How many times longer than usual things have taken since then. While that is not known it is
   * empty, and a sample is taken.
   */
  OptionalDouble slowdownSince(long nanos) {
    OptionalDouble slowdown =
        samples.stream()
            .filter(sample -> sample.start() - nanos >= 0)
            .mapToDouble(Sample::slowdown)
            .max();
    if (slowdown.isEmpty()) {
      sampleDue = System.nanoTime();
    }
    return slowdown;
  }

  boolean brokerResponds() {
    return brokerResponds(servers);
  }

  /**
   * False only if it stays silent. One that has died refuses immediately, and is reported as dead.
   */
  static boolean brokerResponds(String servers) {
    String broker = servers.split(",", -1)[0].strip();
    byte[] apiVersions =
        ByteBuffer.allocate(14).putInt(10).putShort(ApiKeys.API_VERSIONS.id).array();
    // Not through the harness's clients, where it would queue behind the check's own requests.
    try (Socket socket = new Socket()) {
      int limit = (int) STALL.toMillis();
      socket.connect(new InetSocketAddress(Utils.getHost(broker), Utils.getPort(broker)), limit);
      socket.setSoTimeout(limit);
      socket.getOutputStream().write(apiVersions);
      var _ = socket.getInputStream().read();
      return true;
    } catch (IOException e) {
      return !(e instanceof SocketTimeoutException);
    }
  }

  private void keepWatching() {
    while (!closed) {
      LockSupport.parkNanos(TICK.toNanos());
      long start = System.nanoTime();
      if (start - sampleDue >= 0 && !closed) {
        double share = shareOfACore(SAMPLE);
        long asked = System.nanoTime();
        var _ = brokerResponds();
        samples.add(new Sample(start, share, Duration.ofNanos(System.nanoTime() - asked)));
        sampleDue = System.nanoTime() + BETWEEN_SAMPLES.toNanos();
      }
      Moment next = Moment.now();
      longestPauseMs = Math.max(longestPauseMs, roundStart.millisSince());
      roundStart = next;
    }
  }

  /** Spins, as a scheduler runs a thread that mostly sleeps promptly under any load. */
  private static double shareOfACore(Duration time) {
    long start = System.nanoTime();
    long last = start;
    long running = 1;
    while (last - start < time.toNanos()) {
      long now = System.nanoTime();
      running += now - last < DESCHEDULED.toNanos() ? now - last : 0;
      last = now;
    }
    return (double) running / (last - start);
  }

  @Override
  public void close() {
    closed = true;
  }
}
