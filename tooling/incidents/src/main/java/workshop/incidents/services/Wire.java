package workshop.incidents.services;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import workshop.support.Port;

/** A connection to the supervisor. A request and its answer are each a list of words. */
public final class Wire implements AutoCloseable {
  private final Socket socket;
  private final DataInputStream in;
  private final DataOutputStream out;

  public Wire(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    this.socket = socket;
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  /** The address is a loopback port, a space, and the secret that the supervisor asks for. */
  public static Wire connect(String address) throws IOException {
    String[] parts = address.split(" ", 2);
    Wire wire = new Wire(new Socket(Port.LOOPBACK_ADDRESS, Integer.parseInt(parts[0])));
    wire.out.writeUTF(parts[1]);
    return wire;
  }

  public boolean startsWith(String secret) throws IOException {
    return in.readUTF().equals(secret);
  }

  public synchronized List<String> call(Object... words) {
    try {
      send(Stream.of(words).map(String::valueOf).toList());
      return receive();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void send(List<String> words) throws IOException {
    out.writeInt(words.size());
    for (String word : words) {
      out.writeUTF(word);
    }
    out.flush();
  }

  public List<String> receive() throws IOException {
    List<String> words = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      words.add(in.readUTF());
    }
    return words;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
