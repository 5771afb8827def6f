package workshop.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import workshop.agent.Protocol.Event;

/** The program's standard output and error, which the agent's events share. */
final class Console extends PrintStream {
  static final Console INSTANCE = new Console();

  private final AtomicReference<@Nullable String> failOn = new AtomicReference<>();

  private Console() {
    super(new FileOutputStream(FileDescriptor.out), true, UTF_8);
  }

  static void report(Event event, Object... fields) {
    StringBuilder line = new StringBuilder(Protocol.EVENT_MARK).append(event);
    for (Object field : fields) {
      line.append(Protocol.SEPARATOR).append(String.valueOf(field).replaceAll("\\s", " "));
    }
    INSTANCE.writeBytes(line.append('\n').toString().getBytes(UTF_8));
  }

  /** Where a program's work is to print, this is how a check makes that work fail. */
  void failOnceOn(String text) {
    failOn.set(text);
  }

  // In a subclass, println and printf come through here too.
  @Override
  public void print(@Nullable String text) {
    String trigger = failOn.get();
    if (trigger != null && text != null && text.contains(trigger)) {
      failOn.set(null);
      throw new IllegalStateException("the check made the handling of this record fail");
    }
    super.print(text);
  }
}
