package workshop.support;

import java.time.OffsetDateTime;

/**
 * A user. On a topic the key is the id as an 8-byte long, and the value is UTF-8 JSON:
 *
 * <pre>{"id":1,"firstName":"Ada","lastName":"Byron","dateOfBirth":"1998-06-19T15:00:00+02:00"}
 * </pre>
 *
 * <p>The date keeps its time-zone offset. Readers ignore unknown fields. A deleted user is a null
 * value.
 */
public record User(long id, String firstName, String lastName, OffsetDateTime dateOfBirth) {}
