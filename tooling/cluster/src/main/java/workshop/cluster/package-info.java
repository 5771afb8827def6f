/** Starts and stops clusters, and the JVMs that they are made of. */
@NullMarked
package workshop.cluster;

import org.jspecify.annotations.NullMarked;
