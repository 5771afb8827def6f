package workshop.workspace;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import workshop.support.Port;
import workshop.support.SetupException;

/** Finds loopback ports for a cluster that must not disturb the attendee's. */
public final class FreePorts {
  static final int RANGE = 10;
  // Below the ports that any operating system hands to outgoing connections.
  private static final int LOWEST = 10_000;
  private static final int HIGHEST = 20_000;
  private static final int BLOCKS = (HIGHEST - LOWEST) / RANGE;
  private static final int ATTEMPTS = 100;

  /**
   * In turn, so that two callers in one JVM never get the same ports before either has opened them.
   */
  private static final AtomicInteger NEXT_BLOCK =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(BLOCKS));

  private FreePorts() {}

  /** The first of ten ports in a row that are free now. */
  public static int range() {
    return IntStream.generate(NEXT_BLOCK::getAndIncrement)
        .limit(ATTEMPTS)
        .map(block -> LOWEST + block % BLOCKS * RANGE)
        .filter(first -> IntStream.range(first, first + RANGE).allMatch(FreePorts::canListenOn))
        .findFirst()
        .orElseThrow(() ->
            new SetupException(
                "No port from " + LOWEST + " to " + HIGHEST + " can be opened on loopback.",
                "Allow Java to listen on " + Port.LOOPBACK + " in your firewall."));
  }

  public static boolean canListenOn(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(Port.LOOPBACK_ADDRESS, port));
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
