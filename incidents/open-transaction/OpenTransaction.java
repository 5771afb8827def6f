import org.jspecify.annotations.NullMarked;
import workshop.incidents.Incident;
import workshop.incidents.shop.Shop;

/** The importer hangs in the middle of a transaction, which has a timeout of a day. */
@NullMarked
public final class OpenTransaction implements Incident {
  @Override
  public void setUp(Shop shop) {
    shop.createOrders(shop.between(3, 6));
    shop.open(2);
    shop.partner().hangOnce();
    shop.importer().scale(1);
    shop.await(shop.partner()::hasHung);
    shop.awaitLag();
  }
}
