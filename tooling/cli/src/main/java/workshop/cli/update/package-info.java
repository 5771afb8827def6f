/** {@code ./workshop update}: takes a newer course, and keeps the attendee's work. */
@NullMarked
package workshop.cli.update;

import org.jspecify.annotations.NullMarked;
