package workshop.incidents.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class BooksTest {
  static final int ORDERS = 12;
  private static final int CUSTOMERS = 3;
  private static final long LATER = Long.MAX_VALUE;

  /** Each delivery is charged and committed. Order N is from customer N modulo 3. */
  @Property(seed = "15", tries = 300)
  void findsExactlyTheOrdersThatWereHarmed(
      @ForAll @Size(max = 20) List<@IntRange(max = ORDERS - 1) Integer> deliveries) {
    Books books = withConfirmedOrders();
    for (int id : deliveries) {
      books.charge(id, LATER);
      books.settle(id);
    }

    assertThat(ids(books.unbilled(_ -> true))).isEqualTo(where(id -> !deliveries.contains(id)));
    assertThat(ids(books.doubled()))
        .isEqualTo(where(id -> deliveries.indexOf(id) != deliveries.lastIndexOf(id)));
    assertThat(ids(books.overtaken()))
        .isEqualTo(
            where(id ->
                deliveries.stream()
                    .limit(Math.max(0, deliveries.indexOf(id)))
                    .anyMatch(earlier -> earlier > id && earlier % CUSTOMERS == id % CUSTOMERS)));
  }

  @Test
  void aRedeliveryOfWhatWasNotCommittedIsChargedOnce() {
    Books books = withConfirmedOrders();
    long polledByAZombie = System.currentTimeMillis();

    assertThat(books.charge(1, LATER)).isTrue();
    assertThat(books.charge(1, LATER)).isFalse();
    books.settle(1);
    assertThat(books.charge(1, polledByAZombie)).isFalse();

    assertThat(books.doubled()).isEmpty();
  }

  @Test
  void aChargeMayComeBeforeItsConfirmation() {
    Books books = new Books(0);
    long id = books.place("store", "customer", 1).id();

    books.charge(id, LATER);
    books.confirm(id, 0, 0);

    assertThat(books.backlog()).isZero();
  }

  @Test
  void skippedOrdersCanBeReplayedUntilALaterOneIsCharged() {
    Books books = withConfirmedOrders();
    books.charge(0, LATER);
    List<Books.Entry> skipped = books.unbilled(order -> order.offset() < 5);
    assertThat(books.hasChargedAnyBehind(skipped)).isFalse();

    books.charge(5, LATER);

    assertThat(books.hasChargedAnyBehind(skipped)).isTrue();
  }

  private static Books withConfirmedOrders() {
    Books books = new Books(0);
    for (int id = 0; id < ORDERS; id++) {
      books.confirm(books.place("store", "customer-" + id % CUSTOMERS, 1).id(), 0, id);
    }
    return books;
  }

  private static List<Integer> where(IntPredicate test) {
    return IntStream.range(0, ORDERS).filter(test).boxed().toList();
  }

  private static List<Integer> ids(List<Books.Entry> entries) {
    return entries.stream().map(entry -> (int) entry.id).sorted().toList();
  }
}
