package workshop.keysandordering.given;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a bank account.
 *
 * @param id differs for each event
 * @param country where the account is held; most are in one
 * @param type opened, deposited or withdrew
 * @param traceId of the request that caused it; null if the bank itself did
 */
public record AccountEvent(
    String id, String account, String country, String type, long cents, @Nullable String traceId) {
  /** The record's value. No field has a character that JSON would escape. */
  public String json() {
    return String.format(
        Locale.ROOT,
        "{\"id\":\"%s\",\"account\":\"%s\",\"country\":\"%s\",\"type\":\"%s\",\"cents\":%d}",
        id,
        account,
        country,
        type,
        cents);
  }
}
