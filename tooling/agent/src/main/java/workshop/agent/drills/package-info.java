/** The JVM in which drills run a program, many times over. */
@NullMarked
package workshop.agent.drills;

import org.jspecify.annotations.NullMarked;
