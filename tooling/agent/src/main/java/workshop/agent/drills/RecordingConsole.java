package workshop.agent.drills;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.Channel.Signal;

/** A run's standard output and error. To print a record is a step, which a drill can make fail. */
final class RecordingConsole extends PrintStream {
  private static final int MAX_LINE_BYTES = 2000;

  private final List<String> markers;

  RecordingConsole(String markers) {
    super(new Lines(), true, UTF_8);
    this.markers = markers.lines().toList();
  }

  @Override
  public void print(@Nullable Object value) {
    print(String.valueOf(value));
  }

  // In a subclass, println and printf come through here too.
  @Override
  public void print(@Nullable String text) {
    if (text != null
        && markers.stream().anyMatch(text::contains)
        && !HostMain.ask(Signal.PRINTING, List.of(text))) {
      throw new IllegalStateException("the drill made the handling of this record fail");
    }
    super.print(text);
  }

  private static final class Lines extends OutputStream {
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    @Override
    public void write(int next) {
      if (next == '\n') {
        HostMain.tell(Signal.LINE, line.toString(UTF_8).stripTrailing());
        line.reset();
      } else if (line.size() < MAX_LINE_BYTES) {
        line.write(next);
      }
    }
  }
}
