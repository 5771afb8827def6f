package workshop.streams.given;

/** One payment at a till. On its topic, the key is the shop's name. */
public record Purchase(long userId, long cents) {}
