package workshop.generator;

import java.util.Locale;
import java.util.OptionalLong;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Shows how many records are acknowledged: on one line that is redrawn, or on plain lines. */
final class Progress implements AutoCloseable {
  private static final String CLEAR_LINE = "\r\u001b[K";
  private static final int BAR_WIDTH = 24;
  private static final long TICK_MS = 100;
  private static final int TICKS_PER_PLAIN_LINE = 50;

  private final boolean redraws;
  private final OptionalLong count;
  private final LongSupplier acknowledged;
  private final BooleanSupplier paused;
  private final Timer timer = new Timer("progress", true);
  private long ticks;
  private String shown = "";
  private boolean shownPaused;
  private boolean closed;

  Progress(boolean redraws, OptionalLong count, LongSupplier acknowledged, BooleanSupplier paused) {
    this.redraws = redraws;
    this.count = count;
    this.acknowledged = acknowledged;
    this.paused = paused;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            tick();
          }
        },
        TICK_MS,
        TICK_MS);
  }

  static String records(long number) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? "record" : "records");
  }

  synchronized void say(String message) {
    System.out.println(redraws ? CLEAR_LINE + message : message);
    shown = "";
  }

  private synchronized void tick() {
    boolean isPaused = paused.getAsBoolean();
    boolean due = redraws || ++ticks % TICKS_PER_PLAIN_LINE == 0 || isPaused != shownPaused;
    if (closed || !due) {
      return;
    }
    long done = acknowledged.getAsLong();
    String line = bar(done) + records(done) + " acknowledged" + (isPaused ? " (paused)" : "");
    if (!line.equals(shown)) {
      System.out.print(redraws ? CLEAR_LINE + line : line + System.lineSeparator());
      System.out.flush();
    }
    shown = line;
    shownPaused = isPaused;
  }

  private String bar(long done) {
    if (!redraws || count.isEmpty()) {
      return "";
    }
    double share = (double) done / count.getAsLong();
    int filled = (int) (share * BAR_WIDTH);
    return "["
        + "#".repeat(filled)
        + "-".repeat(BAR_WIDTH - filled)
        + "] "
        + (int) (share * 100)
        + "%  ";
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    if (redraws) {
      System.out.print(CLEAR_LINE);
    }
  }
}
