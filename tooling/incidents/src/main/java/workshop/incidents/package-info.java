/** Finds incidents, and runs one in a supervisor process that the commands talk to. */
@NullMarked
package workshop.incidents;

import org.jspecify.annotations.NullMarked;
