package workshop.incidents.judge;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.incidents.shop.Service;
import workshop.incidents.shop.Shop;

/** Judges the state of the shop, and never how it got there. The worst harm is listed first. */
public final class Judge {
  private static final String SYMPTOM = "the symptom is gone, and stays gone";

  private Judge() {}

  /** An incident's own demand is asked first, as it may change the shop for the rest. */
  public static Verdict of(Shop shop, Supplier<Optional<Diagnosis>> ownDemand) {
    try {
      Optional<Diagnosis> lowered = Safeguards.of(shop);
      Optional<Diagnosis> symptom =
          switchedOff(shop)
              .or(ownDemand)
              .or(() -> new Symptom(shop, new Audit(shop).lost()).watch());
      Audit audit = new Audit(shop);
      return new Verdict(
          List.of(
              behaviour("no paid order is lost", audit.loss(symptom.isEmpty())),
              behaviour("no order is charged twice, or by mistake", audit.wrongCharges()),
              behaviour("each customer's orders are charged in order", audit.brokenOrder()),
              behaviour("no safeguard is left lowered", lowered),
              behaviour(SYMPTOM, symptom)));
    } catch (KafkaException e) {
      return new Verdict(
          List.of(
              behaviour(
                  "the cluster answers",
                  Optional.of(
                      new Diagnosis(
                          "The books cannot be compared with the cluster: " + e.getMessage(),
                          "",
                          "",
                          "See which brokers run with ./workshop cluster ps, and check again.")))));
    }
  }

  private static Optional<Diagnosis> switchedOff(Shop shop) {
    return shop.services().stream()
        .filter(service -> service.instances().isEmpty())
        .map(Service::name)
        .findFirst()
        .map(name ->
            new Diagnosis(
                "No instance of " + name + " is running.",
                "Each service runs.",
                "",
                "./workshop incident logs " + name + ", before you start it."));
  }

  private static Behaviour behaviour(String name, Optional<Diagnosis> failure) {
    return new Behaviour(
        name, failure.isEmpty() ? Status.PASSED : Status.FAILED, failure.orElse(null));
  }
}
