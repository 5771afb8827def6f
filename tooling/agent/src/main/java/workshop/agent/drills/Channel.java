package workshop.agent.drills;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** The connection between the harness and a {@link HostMain}. */
public final class Channel {
  private static final int MAX_FIELD_LENGTH = 4000;

  public enum Signal {
    /** To the host. Name, value: a system property for the next run. */
    SET,
    /** To the host. Main class, arguments. */
    RUN,
    /** To the host: acts as Ctrl-C does. */
    STOP,
    /** To the host: the run has been cut off, and is to be ended by any means. */
    DISCARD,
    /** To the host. A question's number, and whether the program may continue. */
    ANSWER,
    /** A line that the program printed. */
    LINE,
    /** A question. Its number, and text that names a record and is about to be printed. */
    PRINTING,
    /** A question. Its number, a topic, a partition, and the offsets that a poll is to return. */
    POLLED,
    /** A question. Its number, and a record that was given to send(), as text. */
    SENDING,
    /** A question. Its number, a statement, and whether it is the commit after that statement. */
    RUNNING_SQL,
    CLIENT_OPENED,
    CLIENT_CLOSED,
    /** Each shutdown hook has come to its first wait, or to its end. */
    STOPPING,
    /** The status with which a JVM of the program's own would now have exited. */
    ENDED,
    /** Nothing of the last run is left, so the host can take another. */
    IDLE
  }

  public record Message(Signal signal, List<String> fields) {}

  private final DataInputStream in;
  private final DataOutputStream out;

  public Channel(Socket socket) throws IOException {
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  public synchronized void send(Signal signal, List<?> fields) {
    try {
      out.writeUTF(signal.name());
      out.writeInt(fields.size());
      for (Object field : fields) {
        String text = String.valueOf(field);
        out.writeUTF(text.substring(0, Math.min(text.length(), MAX_FIELD_LENGTH)));
      }
      out.flush();
    } catch (IOException closed) {
      // The other end is gone, which the thread in receive() finds out too.
    }
  }

  /** Throws when the other end is gone. */
  public Message receive() throws IOException {
    Signal signal = Signal.valueOf(in.readUTF());
    List<String> fields = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      fields.add(in.readUTF());
    }
    return new Message(signal, fields);
  }
}
