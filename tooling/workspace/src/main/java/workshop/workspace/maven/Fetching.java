package workshop.workspace.maven;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Whoever waits while Maven fetches something.
 *
 * @param progress is given a line for each step, on any thread
 * @param cancelled ends the wait with a {@link java.util.concurrent.CancellationException}
 */
public record Fetching(Consumer<String> progress, BooleanSupplier cancelled) {
  public static final Fetching ON_STANDARD_ERROR = new Fetching(System.err::println, () -> false);
}
