/** Runs inside the JVM of a program that is being checked, and reports to the harness. */
@NullMarked
package workshop.agent;

import org.jspecify.annotations.NullMarked;
