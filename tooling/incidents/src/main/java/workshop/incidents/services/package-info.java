/** The shop's Kafka clients. Each instance is a JVM of its own. */
@NullMarked
package workshop.incidents.services;

import org.jspecify.annotations.NullMarked;
