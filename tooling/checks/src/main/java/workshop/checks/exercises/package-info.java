/** One check for each exercise, and the behaviours that several of them share. */
@NullMarked
package workshop.checks.exercises;

import org.jspecify.annotations.NullMarked;
