package workshop.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FreePortsTest {
  @Test
  void portsThatAreNotOpenYetAreNotHandedOutTwice() {
    assertThat(IntStream.generate(FreePorts::range).limit(200).boxed()).doesNotHaveDuplicates();
  }
}
