package workshop.schemaevolution.given;

import org.jspecify.annotations.Nullable;

/**
 * An order, as version 2 of the shop sees it.
 *
 * @param channel where it was placed: web or app
 * @param coupon null if none was used
 */
public record Order(String id, long cents, String channel, @Nullable String coupon) {
  @Override
  public String toString() {
    return "Order[id=%s, cents=%d, channel=%s, %s]"
        .formatted(id, cents, channel, coupon == null ? "no coupon" : "coupon=" + coupon);
  }
}
