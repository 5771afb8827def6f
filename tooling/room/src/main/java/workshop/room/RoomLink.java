package workshop.room;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import workshop.checks.course.Activity;
import workshop.checks.course.Progress;
import workshop.support.Problems;
import workshop.support.TerminalText;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/**
 * Keeps the room informed while it is open. It reads the progress files on a thread of its own, so
 * nothing ever waits for the network, and it notices a join or a leave in another terminal.
 */
public final class RoomLink implements AutoCloseable {
  private static final Duration LOOK_EVERY = Duration.ofMillis(200);
  private static final Duration REPEAT_EVERY = Duration.ofSeconds(3);
  private static final Wait FOR_THE_LAST_MESSAGE = new Wait(Duration.ofMillis(500));

  private record Sent(Membership.Member member, News news) {}

  private final Membership membership;
  private final Activity activity;
  private final Thread thread = new Thread(this::keepSending, "room");
  private volatile boolean closed;
  private volatile String trouble = "";
  private volatile Optional<String> status = Optional.empty();
  private @Nullable Sent last;
  private long lastTry;

  public RoomLink(Workspace workspace) {
    membership = new Membership(workspace);
    activity = Progress.of(workspace).activity();
    thread.setDaemon(true);
    thread.start();
  }

  /** A line for the guided mode. Empty if no room is joined. */
  public Optional<String> status() {
    return status;
  }

  /** Asks for help, or takes that back. False if no room is joined. */
  public boolean toggleHelp() {
    boolean joined = membership.current().isPresent();
    if (joined) {
      activity.askForHelp(activity.askedForHelp() == 0);
      LockSupport.unpark(thread);
    }
    return joined;
  }

  private void keepSending() {
    for (boolean again = true; again; ) {
      again = !closed;
      try {
        membership.current().ifPresentOrElse(this::inform, () -> status = Optional.empty());
      } catch (RuntimeException e) {
        status = Problems.explain(e).lines().findFirst();
      }
      if (!closed) {
        LockSupport.parkNanos(LOOK_EVERY.toNanos());
      }
    }
  }

  private void inform(Membership.Member member) {
    Sent next = new Sent(member, News.of(activity));
    status = Optional.of(describe(next));
    if (next.equals(last) && System.nanoTime() - lastTry < REPEAT_EVERY.toNanos()) {
      return;
    }
    last = next;
    lastTry = System.nanoTime();
    try {
      long answered = member.client().send(next.news());
      trouble = "";
      if (answered != 0 && answered == activity.askedForHelp()) {
        activity.askForHelp(false);
      }
    } catch (Refusal refusal) {
      trouble = String.valueOf(refusal.getMessage()).replaceAll("\\R", " ");
    } catch (IOException e) {
      trouble = "The room does not answer. It will catch up by itself.";
    }
    status = Optional.of(describe(next));
  }

  private String describe(Sent sent) {
    boolean calling = sent.news().help() != 0;
    if (!trouble.isEmpty()) {
      return trouble + (calling ? " Raise your hand for help." : "");
    }
    return calling
        ? "You have asked for help. ? takes that back."
        : "In the room as " + TerminalText.printable(sent.member().name()) + ". ? asks for help.";
  }

  /** A command that has printed its verdict gives a room that answers a moment to get it. */
  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
    FOR_THE_LAST_MESSAGE.until(() -> !trouble.isEmpty() || !thread.isAlive());
  }
}
