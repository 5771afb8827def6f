package workshop.checks.soak;

import java.nio.ByteBuffer;

/** A record takes effect when it is printed. */
public class PrintedMessages extends Workload {
  @Override
  public byte[] key(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }

  @Override
  public void printed(String line) {
    noteEffectsIn(line);
  }
}
