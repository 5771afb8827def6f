/** Reads pages in the format of docs/instructors/writing-pages.md. */
@NullMarked
package workshop.labs.page;

import org.jspecify.annotations.NullMarked;
