package workshop.sharegroups.given;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import workshop.support.Service;
import workshop.support.Settings;

/** Makes a picture's thumbnail, slowly. Making one twice does no harm. */
public final class Renderer {
  private static final String CORRUPT = "corrupt";

  /** Shorter than a job's lock of 30 s, so that the worker can still acknowledge it. */
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final Service service;
  private int standInCalls;

  public Renderer(Settings settings) {
    service = Service.connect(settings, TIMEOUT, this::standIn);
  }

  /** Blocks until it is done. Throws {@link Corrupt} or {@link Service.Unavailable}. */
  public void render(String picture) {
    if (picture == null || service.call(picture).equals(CORRUPT)) {
      throw new Corrupt(picture);
    }
  }

  private String standIn(String... request) {
    LockSupport.parkNanos(Duration.ofMillis(150).toNanos());
    if (++standInCalls % 7 == 2) {
      throw new Service.Unavailable("the renderer is busy");
    }
    return request[0].endsWith(".jpg") ? "done" : CORRUPT;
  }

  /** The file is not a picture, and no further attempt will change that. */
  public static final class Corrupt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Corrupt(String picture) {
      super(picture + " is not a picture");
    }
  }
}
