/** Runs a program in its own JVM against a real broker, and watches it from outside. */
@NullMarked
package workshop.checks.harness;

import org.jspecify.annotations.NullMarked;
