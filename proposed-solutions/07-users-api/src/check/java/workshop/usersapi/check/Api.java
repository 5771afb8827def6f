package workshop.usersapi.check;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import workshop.checks.fixtures.Bytes;
import workshop.support.Port;

/** A client of the Users API that is being checked. */
record Api(int port) {
  private static final int TIMEOUT_MS = 8000;
  private static final int MAX_BODY_BYTES = 1 << 16;

  /** The status is 0 if nothing answered. */
  record Answer(int status, String body) {}

  Answer get(String path) {
    return call("GET", path, "");
  }

  CompletableFuture<Answer> inBackground(String method, String path, String json) {
    return CompletableFuture.supplyAsync(
        () -> call(method, path, json), task -> new Thread(task, "api-call").start());
  }

  Answer call(String method, String path, String json) {
    try {
      URI address = URI.create("http://" + Port.LOOPBACK + ":" + port + path);
      HttpURLConnection request =
          (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
      request.setRequestMethod(method);
      request.setConnectTimeout(TIMEOUT_MS);
      request.setReadTimeout(TIMEOUT_MS);
      if (!json.isEmpty()) {
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        request.getOutputStream().write(Bytes.of(json));
      }
      int status = request.getResponseCode();
      try (InputStream body = status < 400 ? request.getInputStream() : request.getErrorStream()) {
        return new Answer(status, body == null ? "" : Bytes.text(body.readNBytes(MAX_BODY_BYTES)));
      }
    } catch (IOException e) {
      return new Answer(0, "");
    }
  }
}
