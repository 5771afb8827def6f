package workshop.agent;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.KafkaProducer;
import workshop.agent.Protocol.Event;

/** Notices a producer's callback that blocks. It runs on the thread that sends every record. */
final class Callbacks {
  private static final Set<Thread> senders = ConcurrentHashMap.newKeySet();

  private Callbacks() {}

  /** To be called just before a callback, on its thread. */
  static void aboutToRun() {
    Thread thread = Thread.currentThread();
    if (thread.getName().startsWith(KafkaProducer.NETWORK_THREAD_PREFIX)) {
      senders.add(thread);
    }
  }

  /** Cheap enough to call all the time: a sender that waits for the network counts as runnable. */
  static void reportAnyThatBlocks() {
    senders.removeIf(sender -> !sender.isAlive() || reportIfBlocked(sender));
  }

  private static boolean reportIfBlocked(Thread sender) {
    Thread.State state = sender.getState();
    if (state != Thread.State.WAITING && state != Thread.State.TIMED_WAITING) {
      return false;
    }
    StackTraceElement[] stack = sender.getStackTrace();
    boolean blocked = Threads.blocksByChoice(stack);
    if (blocked) {
      Console.report(Event.CALLBACK_BLOCKED, ProgramCode.placeIn(stack));
    }
    return blocked;
  }
}
