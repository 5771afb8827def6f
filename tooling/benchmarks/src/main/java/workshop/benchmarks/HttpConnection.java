package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Arrays;

/**
 * One keep-alive connection, for small replies that state their length. The load shares the machine
 * with the server, and the JDK's client would use more of it than the server does.
 */
final class HttpConnection implements AutoCloseable {
  private static final int TIMEOUT_MS = 10_000;
  private static final String LENGTH = "Content-Length: ";
  private static final String BLANK_LINE = "\r\n\r\n";

  private final Socket socket;
  private final byte[] buffer = new byte[4096];

  HttpConnection(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(TIMEOUT_MS);
  }

  byte[] get(String path, int status) throws IOException {
    return exchange("GET " + path + " HTTP/1.1\r\nHost: localhost" + BLANK_LINE, status);
  }

  void requireUser(long id) throws IOException {
    String user = new String(get("/users/" + id, 200), UTF_8);
    if (!user.equals(SeededUsers.json(id))) {
      throw new IOException("User " + id + " was answered as " + user);
    }
  }

  void putUser(long id) throws IOException {
    String json = SeededUsers.json(id);
    String head = "PUT /users/" + id + " HTTP/1.1\r\nHost: localhost\r\n";
    String type = "Content-Type: application/json\r\n";
    exchange(head + type + LENGTH + json.getBytes(UTF_8).length + BLANK_LINE + json, 200);
  }

  private byte[] exchange(String request, int status) throws IOException {
    socket.getOutputStream().write(request.getBytes(UTF_8));
    for (int size = 0; ; ) {
      int read = socket.getInputStream().read(buffer, size, buffer.length - size);
      if (read <= 0) {
        throw new EOFException("The reply was cut short, or is too long.");
      }
      size += read;
      String reply = new String(buffer, 0, size, ISO_8859_1);
      int headEnd = reply.indexOf(BLANK_LINE);
      if (headEnd < 0) {
        continue;
      }
      int header = reply.indexOf(LENGTH);
      if (header < 0 || !reply.startsWith("HTTP/1.1 " + status)) {
        throw new IOException("Expected status " + status + " and a length, but got " + reply);
      }
      int length =
          Integer.parseInt(reply, header + LENGTH.length(), reply.indexOf('\r', header), 10);
      int body = headEnd + BLANK_LINE.length();
      if (size == body + length) {
        return Arrays.copyOfRange(buffer, body, size);
      }
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
