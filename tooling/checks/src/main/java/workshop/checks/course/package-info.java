/** The exercises as files: their tasks, sources and stubs, and the attendee's progress. */
@NullMarked
package workshop.checks.course;

import org.jspecify.annotations.NullMarked;
