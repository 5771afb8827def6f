package workshop.agent;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import workshop.agent.Protocol.Activity;

/** Says what the program's threads are doing, so that the harness can tell slow from stuck. */
final class Threads {
  private static final String WAITS = ".*(\\.park|\\.wait0?|\\.sleep\\w*)";

  private Threads() {}

  /** The fields of an {@link Protocol.Event#THREADS}. */
  static List<Object> describe() {
    Map<Thread, StackTraceElement[]> stacks = new HashMap<>(Thread.getAllStackTraces());
    VirtualThreads.alive().forEach(thread -> stacks.put(thread, thread.getStackTrace()));
    // The launcher's thread takes this name when main has ended, and waits for the others.
    boolean mainHasEnded =
        stacks.keySet().stream().anyMatch(thread -> thread.getName().equals("DestroyJavaVM"));
    List<Object> fields = new ArrayList<>();
    stacks.forEach((thread, stack) -> {
      int depth = ProgramCode.depthIn(stack);
      if (depth >= 0) {
        Activity activity = activity(thread, Arrays.asList(stack).subList(0, depth));
        long cpu = activity == Activity.RUNNING ? cpuNanos(thread) : 0;
        fields.addAll(List.of(activity, ProgramCode.placeIn(stack), thread.getName(), cpu));
      } else if (mainHasEnded && !thread.isDaemon() && stack.length > 0) {
        fields.addAll(List.of(Activity.LEFT_OVER, "", thread.getName(), 0));
      }
    });
    return fields;
  }

  private static long cpuNanos(Thread thread) {
    // The JVM keeps no such time for a virtual thread, so it never counts as an endless loop.
    return Math.max(0, ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()));
  }

  /** Whether the program sleeps or waits here. A turn at a lock, or System.exit, is not that. */
  static boolean blocksByChoice(StackTraceElement[] stack) {
    int depth = ProgramCode.depthIn(stack);
    if (depth <= 0) {
      return false;
    }
    List<String> calls = calls(Arrays.asList(stack).subList(0, depth));
    return stack[0].isNativeMethod()
        && calls.get(0).matches(WAITS)
        && !has(calls, "Lock.lock")
        && !has(calls, "java.lang.Shutdown");
  }

  /** Judged from the calls above the program's innermost frame. */
  private static Activity activity(Thread thread, List<StackTraceElement> frames) {
    List<String> calls = calls(frames);
    boolean blocked =
        !frames.isEmpty()
            && (frames.get(0).isNativeMethod() || thread.isVirtual())
            && calls.get(0).matches(WAITS + "|sun\\.nio\\.ch\\..*|.*VirtualThread\\.park\\w*");
    if (has(calls, SilentInput.class.getName())) {
      return Activity.READING_INPUT;
    } else if (has(calls, "ProduceRequestResult.await")
        || has(calls, "KafkaProducer.flush")
        || has(calls, "KafkaProducer.close")) {
      return Activity.AWAITING_DELIVERY;
    } else if (has(calls, "Consumer.poll")) {
      return Activity.POLLING;
    } else if (has(calls, "Consumer.commitSync")) {
      return Activity.COMMITTING;
    } else if (has(calls, "org.apache.kafka.")) {
      return Activity.IN_KAFKA;
    } else if (has(calls, "java.lang.Thread.sleep")) {
      // Given code sleeps between rounds of its own work, and the program waits for none of that.
      return frames.stream().anyMatch(ProgramCode::isGiven) ? Activity.PAUSING : Activity.SLEEPING;
    } else if (has(calls, "StopSignal.pause")) {
      return Activity.PAUSING;
    }
    return blocked ? Activity.WAITING : Activity.RUNNING;
  }

  private static List<String> calls(List<StackTraceElement> frames) {
    return frames.stream()
        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
        .toList();
  }

  private static boolean has(List<String> calls, String part) {
    return calls.stream().anyMatch(call -> call.contains(part));
  }
}
