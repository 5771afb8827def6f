/** All that is around the services: their deployment, the customers and the books. */
@NullMarked
package workshop.incidents.shop;

import org.jspecify.annotations.NullMarked;
