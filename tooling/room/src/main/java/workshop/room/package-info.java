/** The instructor's page, and what attendees send to it. */
@NullMarked
package workshop.room;

import org.jspecify.annotations.NullMarked;
