/** Runs the commands of a page on a real cluster. */
@NullMarked
package workshop.labs;

import org.jspecify.annotations.NullMarked;
