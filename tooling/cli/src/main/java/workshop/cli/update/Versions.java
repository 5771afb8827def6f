package workshop.cli.update;

import java.util.List;
import java.util.stream.Stream;

/**
 * The three courses that an update compares.
 *
 * @param base as the attendee got it
 * @param mine as they have it now
 * @param next the new one
 */
record Versions(Tree base, Tree mine, Tree next) {
  FileMerge of(String name) {
    return new FileMerge(name, base.read(name), mine.read(name), next.read(name));
  }

  /** The files under that folder that the new course changes, adds or removes. */
  List<FileMerge> changedIn(String folder) {
    return Stream.concat(base.namesIn(folder).stream(), next.namesIn(folder).stream())
        .distinct()
        .filter(name -> !base.read(name).equals(next.read(name)))
        .map(this::of)
        .toList();
  }
}
