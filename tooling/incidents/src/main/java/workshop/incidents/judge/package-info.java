/** Judges a repair by its outcome. */
@NullMarked
package workshop.incidents.judge;

import org.jspecify.annotations.NullMarked;
