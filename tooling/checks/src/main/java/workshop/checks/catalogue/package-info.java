/** Reads the catalogue of mistakes and of other correct programs. */
@NullMarked
package workshop.checks.catalogue;

import org.jspecify.annotations.NullMarked;
