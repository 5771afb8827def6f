/** What Maven fetches on first use, so that the first run does not wait for it. */
@NullMarked
package workshop.workspace.maven;

import org.jspecify.annotations.NullMarked;
