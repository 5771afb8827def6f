/** The commands of ./workshop. */
@NullMarked
package workshop.cli;

import org.jspecify.annotations.NullMarked;
