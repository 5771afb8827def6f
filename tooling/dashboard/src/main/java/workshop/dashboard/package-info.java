/** Looks at a cluster a few times a second, and serves what it saw to any number of tabs. */
@NullMarked
package workshop.dashboard;

import org.jspecify.annotations.NullMarked;
