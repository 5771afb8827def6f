package workshop.blockingvsnonblocking;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Times a way of sending. Arguments: blocking or non-blocking (both, if none), then a count. */
public final class BlockingVsNonBlocking {
  private static final List<String> MODES = List.of("blocking", "non-blocking");

  public static void main(String[] args) throws InterruptedException {
    List<String> modes = args.length > 0 ? List.of(args[0]) : MODES;
    String count = args.length > 1 ? args[1] : "500";
    if (!MODES.containsAll(modes) || !count.matches("[0-9]{1,9}")) {
      System.err.println("Give blocking or non-blocking, then a count. For example: blocking 500");
      System.exit(2);
    }
    Settings settings = Settings.load();
    String topic = settings.topic("kafka-exercise-producer-1");
    settings.requireCluster(topic);

    StopSignal stop = StopSignal.onCtrlC();
    Iterable<ProducerRecord<String, String>> records =
        () ->
            IntStream.rangeClosed(1, Integer.parseInt(count))
                .takeWhile(number -> !stop.requested())
                .mapToObj(number -> new ProducerRecord<>(topic, "key-" + number, "value-" + number))
                .iterator();

    for (String mode : modes) {
      long start = System.nanoTime();
      try {
        if (mode.equals("blocking")) {
          Senders.sendBlocking(settings.clientProperties(), records);
        } else {
          Senders.sendNonBlocking(settings.clientProperties(), records);
        }
      } catch (ExecutionException e) {
        System.err.println("Not every record was delivered: " + e.getCause());
        System.exit(1);
      }
      Duration taken = Duration.ofNanos(System.nanoTime() - start);
      System.out.printf("%s took %d ms%n", mode, taken.toMillis());
    }
  }
}
