/** Entry points to Kafka's broker and tools, which have a class path of their own. */
@NullMarked
package workshop.distribution;

import org.jspecify.annotations.NullMarked;
