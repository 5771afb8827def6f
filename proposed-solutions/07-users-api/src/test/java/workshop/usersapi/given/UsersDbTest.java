package workshop.usersapi.given;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import workshop.support.User;

class UsersDbTest {
  private static final OffsetDateTime BORN = OffsetDateTime.parse("1998-06-19T15:00:00+02:00");

  /** Without a name, it is a tombstone. */
  record Change(int partition, long id, String name) {
    User user() {
      return name == null ? null : new User(id, name, "Byron", BORN);
    }
  }

  @Property(seed = "7", tries = 200)
  void anIdHasItsLatestValueUnlessItIsInTwoPartitions(@ForAll("logs") List<Change> log) {
    UsersDb db = load(log);

    int conflicts = 0;
    for (long id : log.stream().map(Change::id).distinct().toList()) {
      List<Change> changes = log.stream().filter(change -> change.id == id).toList();
      if (changes.stream().map(Change::partition).distinct().count() > 1) {
        assertThat(db.entries.get(id)).isEqualTo(UsersDb.CONFLICT);
        conflicts++;
      } else {
        assertThat(db.entries.get(id)).isNotEqualTo(UsersDb.CONFLICT);
        assertThat(db.entries.get(id).user()).isEqualTo(changes.get(changes.size() - 1).user());
      }
    }
    assertThat(db.conflictingIds).hasValue(conflicts);
  }

  @Property(seed = "7", tries = 200)
  void aRestartAfterCompactionGivesTheSameContent(@ForAll("logs") List<Change> log) {
    Map<List<Number>, Change> compacted = new HashMap<>();
    log.forEach(change -> compacted.put(List.of(change.partition, change.id), change));
    List<Change> byPartition =
        compacted.values().stream().sorted(Comparator.comparingInt(Change::partition)).toList();

    assertThat(load(byPartition).entries).isEqualTo(load(log).entries);
  }

  @Provide
  Arbitrary<List<Change>> logs() {
    return Combinators.combine(
            Arbitraries.of(0, 1, 2),
            Arbitraries.longs().between(-5, 5),
            Arbitraries.of("Ada", "Eva").injectNull(0.3))
        .as(Change::new)
        .list()
        .ofMaxSize(30);
  }

  private static UsersDb load(List<Change> log) {
    var db = new UsersDb();
    for (Change change : log) {
      if (change.user() == null) {
        db.remove(change.partition, change.id);
      } else {
        db.put(change.partition, change.id, change.user());
      }
    }
    return db;
  }
}
