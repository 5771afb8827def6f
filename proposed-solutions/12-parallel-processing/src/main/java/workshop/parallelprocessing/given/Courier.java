package workshop.parallelprocessing.given;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import workshop.support.Service;
import workshop.support.Settings;
import workshop.support.TerminalText;

/** Tells a customer where a parcel is. It is slow, and any number of threads may call it. */
public final class Courier {
  private final Service service;

  public Courier(Settings settings) {
    service = Service.connect(settings, Courier::standIn);
  }

  /** Blocks until the update is sent. Throws {@link Service.Unavailable} if that fails. */
  public void send(ConsumerRecord<String, String> update) {
    if (update.value() == null) {
      System.out.printf(
          "skipped a null value at partition %d, offset %d%n", update.partition(), update.offset());
      return;
    }
    service.call(update.key(), update.value());
    String thread = Thread.currentThread().getName();
    System.out.println(
        TerminalText.printable(update.key() + ": " + update.value()) + " (" + thread + ")");
  }

  private static String standIn(String... request) {
    LockSupport.parkNanos(
        Duration.ofMillis(ThreadLocalRandom.current().nextInt(50, 150)).toNanos());
    return "sent";
  }
}
