package workshop.streams.given;

/** One purchase in a shop. On its topic, the key is the shop's name. */
public record Purchase(long userId, long cents) {}
