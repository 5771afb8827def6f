package workshop.support;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** What listens on a loopback port. A Kafka client takes a minute to give up; this takes a ms. */
public enum Port {
  FREE,
  KAFKA,
  /** Accepts a connection and says nothing: another program, or a broker that is starting. */
  SILENT,
  /** Answers with a TLS alert, so it may be a broker that takes no plaintext. */
  TLS,
  OTHER;

  public static final int HIGHEST = 65535;
  public static final String LOOPBACK = "127.0.0.1";

  /** The JDK's own loopback address can be ::1, where no broker of ours listens. */
  public static final InetAddress LOOPBACK_ADDRESS = InetAddress.ofLiteral(LOOPBACK);

  // Windows retries a refused connection for two seconds.
  private static final int CONNECT_TIMEOUT_MS = 250;
  private static final int ANSWER_TIMEOUT_MS = 2000;
  private static final short METADATA = 3;
  private static final short API_VERSIONS = 18;
  private static final int CORRELATION_ID = 0x6b61666b;
  private static final int TLS_ALERT = 0x1503;

  /** Sends the request that every Kafka client opens with, and looks at the answer. */
  public static Port probe(int port) {
    return probe(new InetSocketAddress(LOOPBACK_ADDRESS, port));
  }

  /** The same for any host. One that is slow to accept the connection counts as {@link #FREE}. */
  static Port probe(InetSocketAddress address) {
    try (Socket socket = new Socket()) {
      try {
        socket.connect(address, CONNECT_TIMEOUT_MS);
      } catch (IOException refused) {
        return FREE;
      }
      DataInputStream answer = ask(socket, API_VERSIONS, 0, new byte[0]);
      if (answer.readInt() >>> Short.SIZE == TLS_ALERT) {
        return TLS;
      }
      return answer.readInt() == CORRELATION_ID ? KAFKA : OTHER;
    } catch (SocketTimeoutException e) {
      return SILENT;
    } catch (IOException e) {
      return OTHER;
    }
  }

  /** The ports of the live brokers in this broker's cluster, or none if it will not say. */
  static Set<Integer> ofBrokersKnownTo(int port) {
    try (Socket socket = new Socket(LOOPBACK_ADDRESS, port)) {
      byte[] noTopics = new byte[5];
      DataInputStream answer = ask(socket, METADATA, 4, noTopics);
      answer.skipNBytes(3 * Integer.BYTES); // Size, correlation id and throttle time.
      Set<Integer> ports = new HashSet<>();
      for (int brokers = answer.readInt(); brokers > 0; brokers--) {
        answer.skipNBytes(Integer.BYTES); // Id.
        answer.skipNBytes(answer.readShort()); // Host.
        ports.add(answer.readInt());
        answer.skipNBytes(answer.readShort()); // Rack.
      }
      return Set.copyOf(ports);
    } catch (IOException e) {
      return Set.of();
    }
  }

  private static DataInputStream ask(Socket socket, short api, int version, byte[] body)
      throws IOException {
    short emptyClientId = 0;
    ByteBuffer request = ByteBuffer.allocate(14 + body.length);
    request.putInt(request.capacity() - Integer.BYTES).putShort(api).putShort((short) version);
    request.putInt(CORRELATION_ID).putShort(emptyClientId).put(body);
    socket.setSoTimeout(ANSWER_TIMEOUT_MS);
    socket.getOutputStream().write(request.array());
    return new DataInputStream(socket.getInputStream());
  }
}
