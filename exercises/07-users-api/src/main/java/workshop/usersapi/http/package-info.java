/** The HTTP side. No step of the exercise is in here, and no Kafka call. */
package workshop.usersapi.http;
