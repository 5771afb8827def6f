package workshop.checks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import workshop.support.Port;

/**
 * Carries a program's connections to the broker, and gives each request to a handler. Like the
 * broker, it takes a connection's next request only when the last has been answered.
 */
public final class Relay implements AutoCloseable {
  public interface Broker {
    /** The response, from its header on. It is empty where none is due. */
    byte[] ask(Request request) throws IOException;
  }

  public interface Handler {
    /** Returns the response. It may block, and it breaks the connection by throwing. */
    byte[] handle(Request request, Broker broker) throws IOException, InterruptedException;
  }

  private final InetSocketAddress broker;
  private final Handler handler;
  private final ServerSocket listener;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();

  public Relay(InetSocketAddress broker, Handler handler) {
    this.broker = broker;
    this.handler = handler;
    try {
      listener = new ServerSocket(0, 50, Port.LOOPBACK_ADDRESS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::acceptClients);
  }

  public String address() {
    return broker.getHostString() + ":" + listener.getLocalPort();
  }

  private void acceptClients() throws IOException {
    while (true) {
      Socket client = listener.accept();
      sockets.add(client);
      inBackground(() -> serve(client));
    }
  }

  private void serve(Socket client) throws IOException, InterruptedException {
    try (client;
        Socket server =
            new Socket(InetAddress.getAllByName(broker.getHostString())[0], broker.getPort())) {
      sockets.add(server);
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      Broker asked =
          request -> {
            write(server, request.bytes());
            return request.isAnswered() ? advertisingTheRelay(read(server)) : new byte[0];
          };
      while (!listener.isClosed()) {
        byte[] response = handler.handle(new Request(read(client)), asked);
        if (response.length > 0) {
          write(client, response);
        }
      }
    }
  }

  /** Each request and response is a length, then that many bytes. */
  private static byte[] read(Socket from) throws IOException {
    DataInputStream in = new DataInputStream(from.getInputStream());
    byte[] message = new byte[in.readInt()];
    in.readFully(message);
    return message;
  }

  private static void write(Socket to, byte[] message) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + message.length);
    to.getOutputStream().write(frame.putInt(message.length).put(message).array());
  }

  /** A client connects to the address that the broker gives it: a host's name, then a port. */
  private byte[] advertisingTheRelay(byte[] response) {
    byte[] host = broker.getHostString().getBytes(UTF_8);
    byte[] address =
        ByteBuffer.allocate(host.length + Integer.BYTES).put(host).putInt(broker.getPort()).array();
    for (int at = 0; at + address.length <= response.length; at++) {
      if (response[at] == address[0]
          && Arrays.equals(response, at, at + address.length, address, 0, address.length)) {
        ByteBuffer.wrap(response).putInt(at + host.length, listener.getLocalPort());
      }
    }
    return response;
  }

  private interface SocketWork {
    void run() throws IOException, InterruptedException;
  }

  private static void inBackground(SocketWork work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | InterruptedException closed) {
                // One end has closed its socket, which is how every connection ends.
              }
            },
            "broker-relay");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() {
    try {
      listener.close();
      for (Socket socket : sockets) {
        socket.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
