/** Searches for a way to break what an exercise says must always hold. Start at {@link Drills}. */
@NullMarked
package workshop.checks.drills;

import org.jspecify.annotations.NullMarked;
