/** Measures the workshop beside its peers. */
@NullMarked
package workshop.benchmarks;

import org.jspecify.annotations.NullMarked;
