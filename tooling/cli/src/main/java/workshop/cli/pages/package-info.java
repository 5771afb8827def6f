/** {@code ./workshop guide}: the course's Markdown in a browser, and as slides. */
@NullMarked
package workshop.cli.pages;

import org.jspecify.annotations.NullMarked;
