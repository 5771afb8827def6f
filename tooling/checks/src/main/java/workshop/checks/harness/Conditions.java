package workshop.checks.harness;

import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How a check is run.
 *
 * @param cancelled once true, the check ends with a CancellationException
 * @param debuggerNeeded if given, time limits are off, and each start of the program waits for a
 *     debugger on the port that this is told
 */
public record Conditions(BooleanSupplier cancelled, @Nullable IntConsumer debuggerNeeded) {
  public static final Conditions ORDINARY = new Conditions(() -> false, null);

  public static Conditions debugging() {
    return new Conditions(
        () -> false,
        port ->
            System.out.printf("Your program waits for a debugger. Attach to localhost:%d%n", port));
  }
}
