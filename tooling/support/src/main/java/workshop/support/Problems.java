package workshop.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletionException;
import org.apache.kafka.common.KafkaException;

/** Describes any failure as a cause and a next step, with no stack trace. */
public final class Problems {
  private Problems() {}

  public static String explain(Throwable failure) {
    Throwable cause = failure.getCause();
    if ((failure instanceof CompletionException || failure instanceof UncheckedIOException)
        && cause != null) {
      return explain(cause);
    }
    String text =
        switch (failure) {
          case SetupException _ -> String.valueOf(failure.getMessage());
          case IOException _ ->
              "A file cannot be used: "
                  + failure
                  + "\nCheck that you may write there, and that the disk is not full.";
          case KafkaException _ ->
              "Kafka did not answer as it should: "
                  + failure
                  + "\nTry again, or run: ./workshop doctor";
          default -> {
            StackTraceElement[] stack = failure.getStackTrace();
            yield failure
                + (stack.length == 0 ? "" : ", at " + stack[0])
                + "\nThis is a fault in the workshop. Please report it.";
          }
        };
    return TerminalText.printable(text);
  }
}
