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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * Stands between a program and the broker, and holds back requests of a kind for as long as the
 * check says. That makes a slow network happen at a known point, rather than by chance.
 */
public final class BrokerProxy implements AutoCloseable {
  private final InetSocketAddress broker;
  private final ServerSocket listener;
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();

  /** How many more requests may pass. A kind that is absent passes freely. */
  private final Map<ApiKeys, Integer> allowance = new EnumMap<>(ApiKeys.class);

  private final Map<ApiKeys, Integer> waiting = new EnumMap<>(ApiKeys.class);
  private final List<Batch> batches = new ArrayList<>();

  BrokerProxy(InetSocketAddress broker) {
    this.broker = broker;
    try {
      listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::acceptClients);
  }

  String address() {
    return broker.getHostString() + ":" + listener.getLocalPort();
  }

  public void hold(ApiKeys kind) {
    holdAfter(0, kind);
  }

  /** Lets this many more requests of the kind through, and holds the rest. */
  public synchronized void holdAfter(int count, ApiKeys kind) {
    allowance.put(kind, count);
    notifyAll();
  }

  public synchronized void release(ApiKeys kind) {
    allowance.remove(kind);
    notifyAll();
  }

  /** Whether a request of this kind has arrived and cannot pass. */
  public synchronized boolean isHolding(ApiKeys kind) {
    return waiting.getOrDefault(kind, 0) > 0 && allowance.getOrDefault(kind, 1) == 0;
  }

  /** Every batch that has passed, in order. One that was retried is there twice. */
  public synchronized List<Batch> batches() {
    return List.copyOf(batches);
  }

  private synchronized void noteBatches(byte[] request) {
    ByteBuffer body = ByteBuffer.wrap(request).position(Integer.BYTES);
    if (body.getShort(Integer.BYTES) == ApiKeys.PRODUCE.id) {
      batches.addAll(Batch.in(body));
    }
  }

  private synchronized void admit(ApiKeys kind) throws InterruptedException {
    waiting.merge(kind, 1, Integer::sum);
    while (allowance.getOrDefault(kind, 1) == 0) {
      wait();
    }
    allowance.computeIfPresent(kind, (same, left) -> left - 1);
    waiting.merge(kind, -1, Integer::sum);
  }

  private void acceptClients() throws IOException {
    while (true) {
      Socket client = listener.accept();
      sockets.add(client);
      Socket server =
          new Socket(InetAddress.getAllByName(broker.getHostString())[0], broker.getPort());
      sockets.add(server);
      inBackground(() -> relay(client, server, true));
      inBackground(() -> relay(server, client, false));
    }
  }

  /** Each request and response is a length, then that many bytes. A request opens with its kind. */
  private void relay(Socket from, Socket to, boolean requests)
      throws IOException, InterruptedException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      DataInputStream in = new DataInputStream(from.getInputStream());
      while (true) {
        int length = in.readInt();
        byte[] frame = ByteBuffer.allocate(Integer.BYTES + length).putInt(length).array();
        in.readFully(frame, Integer.BYTES, length);
        if (requests) {
          admit(ApiKeys.forId(ByteBuffer.wrap(frame).getShort(Integer.BYTES)));
          noteBatches(frame);
        } else {
          advertiseProxy(frame);
        }
        to.getOutputStream().write(frame);
      }
    }
  }

  /** A client connects to the address that the broker gives it: a host's name, then a port. */
  private void advertiseProxy(byte[] response) {
    byte[] host = broker.getHostString().getBytes(UTF_8);
    byte[] address =
        ByteBuffer.allocate(host.length + Integer.BYTES).put(host).putInt(broker.getPort()).array();
    for (int at = 0; at + address.length <= response.length; at++) {
      if (Arrays.equals(response, at, at + address.length, address, 0, address.length)) {
        ByteBuffer.wrap(response).putInt(at + host.length, listener.getLocalPort());
      }
    }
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
            "broker-proxy");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public synchronized void close() {
    try {
      listener.close();
      for (Socket socket : sockets) {
        socket.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    allowance.clear();
    notifyAll();
  }
}
