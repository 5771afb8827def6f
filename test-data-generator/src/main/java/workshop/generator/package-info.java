/** Fills topics with data for the exercises and labs. */
@NullMarked
package workshop.generator;

import org.jspecify.annotations.NullMarked;
