package workshop.checks.harness;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workshop.agent.Protocol.Activity;

/**
 * Tells an endless loop from a slow machine: by the processor's time that a thread has used, while
 * every look found it running and the program got nothing done.
 */
final class EndlessLoops {
  /** Several times what loading and setting up a large library takes. */
  private static final Duration TOO_MUCH_WORK = Duration.ofSeconds(2);

  private final Map<String, Duration> cpuWhenFirstSeen = new HashMap<>();
  private List<ThreadAt> running = List.of();
  private long progress;

  /** Takes note of a look. The count is of anything that grows when the program makes progress. */
  void note(List<ThreadAt> threads, long progressNow) {
    if (progressNow != progress) {
      progress = progressNow;
      cpuWhenFirstSeen.clear();
    }
    running = threads.stream().filter(thread -> thread.activity() == Activity.RUNNING).toList();
    cpuWhenFirstSeen.keySet().retainAll(running.stream().map(ThreadAt::name).toList());
    running.forEach(thread -> cpuWhenFirstSeen.putIfAbsent(thread.name(), thread.cpu()));
  }

  /** A thread that is in one. The work of all counts, as many that spin each get little. */
  Optional<ThreadAt> find() {
    Duration work = running.stream().map(this::workOf).reduce(Duration.ZERO, Duration::plus);
    return work.compareTo(TOO_MUCH_WORK) < 0
        ? Optional.empty()
        : running.stream().max(Comparator.comparing(this::workOf));
  }

  private Duration workOf(ThreadAt thread) {
    return thread.cpu().minus(cpuWhenFirstSeen.getOrDefault(thread.name(), thread.cpu()));
  }
}
