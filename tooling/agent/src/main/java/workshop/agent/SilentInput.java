package workshop.agent;

import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;

/** Standard input as at a terminal where nobody types. The real one carries the commands. */
final class SilentInput extends InputStream {
  @Override
  public int read() throws InterruptedIOException {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new InterruptedIOException();
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws InterruptedIOException {
    return length == 0 ? 0 : read();
  }
}
