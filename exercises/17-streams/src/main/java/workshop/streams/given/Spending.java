package workshop.streams.given;

/** All that one user has spent. On its topic, the key is the user's id. */
public record Spending(String firstName, long cents) {}
