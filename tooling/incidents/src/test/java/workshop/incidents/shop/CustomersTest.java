package workshop.incidents.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import workshop.incidents.services.Order;

/** The limits that keep an incident small while it is left alone. */
class CustomersTest {
  private final Books books = new Books(0);
  private final Customers customers = new Customers(books, new Random(15));

  @Test
  void stopComingWhileTheBacklogIsLongUnlessACheckInsists() {
    customers.start();
    assertThat(customers.areComing()).isTrue();

    for (int offset = 0; offset < 4000; offset++) {
      books.confirm(customers.next().id(), 0, offset);
    }
    assertThat(customers.areComing()).isFalse();

    customers.insist(true);
    assertThat(customers.areComing()).isTrue();
  }

  @Test
  void stopComingAfterTheLastOrder() {
    customers.start();
    while (books.placed() < 399_999) {
      books.place("store", "customer", 1);
    }
    assertThat(customers.areComing()).isTrue();

    customers.next();

    assertThat(customers.areComing()).isFalse();
  }

  @Test
  void nobodyOrdersAgainBeforeTheirConfirmation() {
    customers.ordersPerSecond(1_000_000);
    customers.start();

    List<Order> first = customers.take("checkout-1");

    assertThat(first).extracting(Order::customer).hasSize(60).doesNotHaveDuplicates();
    assertThat(customers.take("checkout-2")).isEmpty();
    customers.leave("checkout-1");
    assertThat(customers.take("checkout-2")).isNotEmpty();
  }
}
