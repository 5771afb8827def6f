/** Storage and fault handling. No step of the exercise is in here. */
package workshop.usersapi.given;
