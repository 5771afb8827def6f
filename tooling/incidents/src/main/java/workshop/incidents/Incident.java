package workshop.incidents;

import java.util.Optional;
import workshop.checks.verdict.Diagnosis;
import workshop.incidents.shop.Shop;

/** The one class in an incident's folder. */
public interface Incident {
  /** Creates the topics, opens the shop and breaks it. Returns when the symptom can be seen. */
  void setUp(Shop shop);

  /** What is still wrong, beyond late orders, the books and the safeguards. */
  default Optional<Diagnosis> judge(Shop shop) {
    return Optional.empty();
  }
}
