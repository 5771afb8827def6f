package workshop.agent;

/**
 * How the harness and the agent talk: lines of tab-separated fields. Commands come on standard
 * input. Events go to standard output, among the program's own lines, so the two stay in order.
 */
public final class Protocol {
  /** Starts an event. It may come in the middle of a line that the program has not finished. */
  public static final String EVENT_MARK = "\u0001workshop\u0001";

  public static final String SEPARATOR = "\t";

  static final int STATUS_AFTER_CTRL_C = 130;

  private Protocol() {}

  public enum Command {
    /** Name, value: a system property. */
    SET,
    /** From now on, each client must be built on what Settings gives the program. */
    INSPECT_CLIENTS,
    /** Main class, arguments. */
    RUN,
    /** The URL of a folder of classes, then as for {@link #RUN}. The main class is in there. */
    RUN_FROM,
    /** Acts as Ctrl-C does, on every platform. */
    STOP,
    /** Asks for a {@link Event#THREADS}. */
    LOOK
  }

  public enum Event {
    /** The JVM is up, and waits for {@link Command#RUN}. */
    READY,
    /**
     * An activity, a place, a name and the processor's time in nanoseconds, for each thread that is
     * in the program's code or is left over.
     */
    THREADS,
    /** Place, servers: a client that was refused, as it would have connected to those. */
    OTHER_CLUSTER,
    /** Place: a client that has the right servers, and not the other settings that it was given. */
    SETTINGS_DROPPED,
    /** The name as written, the name that was meant, and the value which that one has. */
    MISSPELT_SETTING,
    /** A name that nothing has read, and that is like no setting. */
    UNKNOWN_SETTING,
    /** Place. */
    CALLBACK_BLOCKED,
    /** Its linger.ms. */
    PRODUCER_OPENED,
    /** The group. */
    CONSUMER_OPENED,
    CLIENT_CLOSED,
    /** The JVM's nanosecond clock. */
    SENT,
    /** The offset, which is -1 if there is none. */
    ANSWERED,
    /** Topic, partition, first offset, last offset. */
    POLLED
  }

  /** What a thread of the program is doing. */
  public enum Activity {
    RUNNING,
    SLEEPING,
    /** In StopSignal.pause or a sleep of given code: how an idle main thread passes its time. */
    PAUSING,
    READING_INPUT,

    POLLING,
    /** In a producer's flush or close, or in get() on what send() returned. */
    AWAITING_DELIVERY,
    /** In a consumer's commitSync. */
    COMMITTING,
    /** In any other call to a Kafka client. */
    IN_KAFKA,
    WAITING,
    /** Outside the program's code, and keeping the JVM alive. It has no place. */
    LEFT_OVER
  }
}
