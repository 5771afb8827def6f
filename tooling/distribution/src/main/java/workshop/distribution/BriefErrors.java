package workshop.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** Passes a tool's messages on without the stack traces that it prints for ordinary mistakes. */
final class BriefErrors extends OutputStream {
  private static final String CAUSED_BY = "Caused by: ";

  /** The start of a cause, up to its message if it has one. */
  private static final Pattern CAUSE = Pattern.compile(CAUSED_BY + "([\\w.$]+: )?");

  private static final String TOO_MANY_REPLICAS =
      "ERROR TopicCommand org.apache.kafka.common.errors.InvalidReplicationFactorException";

  private static final String NO_DELETION =
      "ERROR TopicCommand org.apache.kafka.common.errors.TopicDeletionDisabledException";

  private final PrintStream out;
  private final BooleanSupplier isOwnCluster;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private String lastShown = "";
  private boolean inError;

  private BriefErrors(PrintStream out, BooleanSupplier isOwnCluster) {
    this.isOwnCluster = isOwnCluster;
    this.out = out;
  }

  /** Only the workshop's own cluster gets advice that names {@code ./workshop cluster}. */
  static PrintStream onto(PrintStream out, BooleanSupplier isOwnCluster) {
    return new PrintStream(new BriefErrors(out, isOwnCluster), false, UTF_8);
  }

  @Override
  public void write(int next) {
    pending.write(next);
    if (next == '\n') {
      flush();
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      write(bytes[i]);
    }
  }

  @Override
  public void flush() {
    if (pending.size() > 0) {
      show(pending.toString(UTF_8));
      pending.reset();
    }
    out.flush();
  }

  private void show(String line) {
    boolean frame = line.startsWith("\tat ") || line.startsWith("\t... ");
    boolean endOfTrace = inError && line.isBlank();
    inError = frame || line.startsWith("ERROR ") || line.contains("Exception");
    boolean saidAlready =
        line.startsWith(CAUSED_BY) && lastShown.contains(CAUSE.matcher(line).replaceFirst(""));
    if (frame || endOfTrace || saidAlready) {
      return;
    }
    lastShown = line;
    if (line.startsWith(TOO_MANY_REPLICAS) && isOwnCluster.getAsBoolean()) {
      // The tool has just printed the cause.
      out.println(
          "Use a lower --replication-factor, or three brokers: "
              + "./workshop cluster down && ./workshop cluster up --brokers 3");
    } else if (line.startsWith(NO_DELETION) && isOwnCluster.getAsBoolean()) {
      out.println(
          "A broker on Windows, or on a Windows drive in WSL, would crash if it did that. Use another topic name. As a last resort, this deletes all topics: ./workshop cluster down --volumes");
    } else {
      out.print(line);
    }
  }
}
