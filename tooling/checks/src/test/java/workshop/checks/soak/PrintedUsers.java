package workshop.checks.soak;

import java.nio.ByteBuffer;

/** The same, for users as JSON. */
public class PrintedUsers extends PrintedMessages {
  @Override
  public byte[] key(int number) {
    return longKey(number + 1L);
  }

  @Override
  public String value(int number) {
    return user(number);
  }

  public static byte[] longKey(long id) {
    return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
  }

  public static String user(int number) {
    return "{\"id\":"
        + (number + 1)
        + ",\"firstName\":\"record-"
        + number
        + "\",\"lastName\":\"B\",\"dateOfBirth\":\"1998-06-19T15:00:00Z\"}";
  }
}
