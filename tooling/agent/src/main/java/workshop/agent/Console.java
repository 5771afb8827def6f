package workshop.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import workshop.agent.Protocol.Event;

/** The program's standard output and error, which the agent's events share. */
final class Console extends PrintStream {
  static final Console INSTANCE = new Console();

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
}
