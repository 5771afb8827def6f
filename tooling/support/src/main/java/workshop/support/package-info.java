/** The only tooling that an exercise imports. */
@NullMarked
package workshop.support;

import org.jspecify.annotations.NullMarked;
