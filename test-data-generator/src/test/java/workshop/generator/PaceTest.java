package workshop.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class PaceTest {
  private static final int RECORD_BYTES = 170;

  @Test
  void aBurstIsFollowedByTwoASecond() {
    assertThat(sentWithin(Duration.ofMillis(499), Pace.defaultRateAfter(50))).isEqualTo(50);
    assertThat(sentWithin(Duration.ofMillis(1001), Pace.defaultRateAfter(50))).isEqualTo(52);
  }

  @Test
  void aRunForgottenOvernightSparesTheDisk() {
    long records = sentWithin(Duration.ofHours(16), Options.parse("--rate", "1000000").pace());
    assertThat(records * RECORD_BYTES).isBetween(250_000_000L, 300_000_000L);
  }

  @Test
  void aRunWithACountKeepsItsRate() {
    Pace pace = Options.parse("--rate", "1000000", "--count", "9000000").pace();
    assertThat(sentWithin(Duration.ofSeconds(3), pace)).isEqualTo(3_000_000);
  }

  @Test
  void aPauseIsNotMadeUpFor() {
    Pace pace = Pace.steady(10, false);
    long later = Duration.ofMinutes(1).toNanos();
    assertThat(pace.untilDue(later)).isZero();
    pace.sent(RECORD_BYTES);
    assertThat(pace.untilDue(later)).isEqualTo(Duration.ofMillis(100).toNanos());
  }

  private static long sentWithin(Duration time, Pace pace) {
    long sent = 0;
    for (long now = 0; now < time.toNanos(); now += pace.untilDue(now)) {
      pace.sent(RECORD_BYTES);
      sent++;
    }
    return sent;
  }
}
