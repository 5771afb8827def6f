package workshop.checks.harness;

import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import workshop.checks.verdict.Drilling;

/**
 * How a check is run.
 *
 * @param cancelled once true, the check ends with a CancellationException
 * @param debuggerNeeded if given, time limits are off, and each start of the program waits for a
 *     debugger on the port that this is told
 * @param drilling is told, on the thread that asked for the check, when the drills begin and as
 *     each one passes
 */
public record Conditions(
    BooleanSupplier cancelled, @Nullable IntConsumer debuggerNeeded, Consumer<Drilling> drilling) {
  public static final Conditions ORDINARY = new Conditions(() -> false, null);

  public Conditions(BooleanSupplier cancelled, @Nullable IntConsumer debuggerNeeded) {
    this(cancelled, debuggerNeeded, drilling -> {});
  }

  public static Conditions debugging() {
    return new Conditions(
        () -> false,
        port ->
            System.out.printf("Your program waits for a debugger. Attach to localhost:%d%n", port));
  }
}
