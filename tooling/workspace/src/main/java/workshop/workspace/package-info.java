/** A checkout of the workshop: its files, its ports and the JVMs that start from its jars. */
@NullMarked
package workshop.workspace;

import org.jspecify.annotations.NullMarked;
