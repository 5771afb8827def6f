/** The figures and pictures with which labs end. */
@NullMarked
package workshop.labs.summary;

import org.jspecify.annotations.NullMarked;
