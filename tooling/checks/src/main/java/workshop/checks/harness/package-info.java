/** Runs a program in a JVM of its own against a real broker, and watches it from outside. */
@NullMarked
package workshop.checks.harness;

import org.jspecify.annotations.NullMarked;
