package workshop.room;

/**
 * One attendee, as the room stores them.
 *
 * @param id the digest of their key, so that the room's files let nobody write as them
 * @param clockError how far the room's clock is ahead of theirs, in milliseconds
 * @param helped the time of the last call for help that the instructor has answered
 */
record Seat(String id, String name, boolean left, long clockError, long helped, News news) {
  record Joining(String code, String name) {}

  Seat as(String newName, boolean hasLeft) {
    return new Seat(id, newName, hasLeft, clockError, helped, news);
  }

  Seat afterHelp() {
    return new Seat(id, name, left, clockError, news.help(), news);
  }

  /** When they asked for help, on the room's clock, or 0. */
  long waitingSince() {
    return left || news.help() == helped ? 0 : onRoomsClock(news.help());
  }

  long onRoomsClock(long theirTime) {
    return theirTime == 0 ? 0 : theirTime + clockError;
  }
}
