/** What a check found, and how that reads. */
@NullMarked
package workshop.checks.verdict;

import org.jspecify.annotations.NullMarked;
