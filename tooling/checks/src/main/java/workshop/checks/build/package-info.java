/** Turns an exercise's folder into classes: its libraries, its program and its check. */
@NullMarked
package workshop.checks.build;

import org.jspecify.annotations.NullMarked;
