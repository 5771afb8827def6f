/** The guided mode: check on each save, and show what comes next. */
@NullMarked
package workshop.cli.guide;

import org.jspecify.annotations.NullMarked;
