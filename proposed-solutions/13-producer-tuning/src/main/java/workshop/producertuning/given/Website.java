package workshop.producertuning.given;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import workshop.support.Service;
import workshop.support.Settings;

/** A web server's log of clicks. Each is about 200 bytes of JSON. */
public final class Website {
  private static final int CLICKS = 10_000;
  private static final int CLICKS_AT_A_TIME = 20;
  private static final Duration BETWEEN_READS = Duration.ofMillis(1);

  private final Service log;
  private final Random random = new Random(13);
  private int invented;

  public Website(Settings settings) {
    log = Service.connect(settings, request -> invent());
  }

  /** Waits for the next few clicks. There are none when the log has ended. */
  public List<String> nextClicks() {
    return log.call("clicks").lines().toList();
  }

  private String invent() {
    LockSupport.parkNanos(BETWEEN_READS.toNanos());
    List<String> clicks = new ArrayList<>();
    while (clicks.size() < CLICKS_AT_A_TIME && invented < CLICKS) {
      clicks.add(
          String.format(
              Locale.ROOT,
              "{\"click\":%d,\"visitor\":%d,\"page\":\"/products/%d\","
                  + "\"referrer\":\"https://shop.example/search?q=kettle\","
                  + "\"browser\":\"Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0\"}",
              ++invented,
              random.nextInt(100_000),
              random.nextInt(500)));
    }
    return String.join("\n", clicks);
  }
}
