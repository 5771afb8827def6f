package workshop.usersapi.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.util.function.IntPredicate;
import workshop.checks.soak.PrintedUsers;
import workshop.support.Port;

/** It has no group: each instance must serve every user. */
public final class SoakWorkload extends PrintedUsers {
  private boolean hasSecondInstance;

  @Override
  public void printed(String line) {}

  @Override
  public int progress() {
    String users = get(0, "/users");
    if (!hasSecondInstance || users.equals(get(1, "/users"))) {
      noteEffectsIn(users);
    }
    return super.progress();
  }

  @Override
  public int members() {
    hasSecondInstance = !get(1, "/healthz").isEmpty();
    return hasSecondInstance ? 2 : 1;
  }

  @Override
  public IntPredicate committed() {
    return number -> true;
  }

  /** Empty while the instance is not ready. */
  private String get(int instance, String path) {
    URI address = URI.create("http://" + Port.LOOPBACK + ":" + broker.sparePort(instance) + path);
    try {
      var connection = address.toURL().openConnection(Proxy.NO_PROXY);
      connection.setReadTimeout(60_000);
      try (var answer = connection.getInputStream()) {
        return new String(answer.readAllBytes(), UTF_8);
      }
    } catch (IOException notReady) {
      return "";
    }
  }
}
