package workshop.incidents.shop;

import java.util.List;
import workshop.incidents.services.Order;

/** Answers the services, as the systems around them would. */
public record ServiceRequests(Shop shop) {
  public List<String> answer(String verb, List<String> words) {
    switch (verb) {
      case "take" -> {
        return asJson(shop.customers().take(words.getFirst()));
      }
      case "download" -> {
        return asJson(shop.partner().download());
      }
      case "charge" -> {
        shop.provider().call();
        List<Long> idAndTime = numbers(words);
        return shop.books().charge(idAndTime.get(0), idAndTime.get(1))
            ? List.of()
            : List.of("repeat");
      }
      case "confirm" -> {
        List<Long> place = numbers(words);
        shop.customers().confirm(place.get(0), place.get(1).intValue(), place.get(2));
      }
      case "refuse" -> numbers(words).forEach(shop.customers()::refuse);
      case "settle" -> numbers(words).forEach(shop.books()::settle);
      case "checksum" -> shop.partner().checksum(numbers(words));
      case "ready" ->
          shop.services().stream()
              .flatMap(service -> service.instances().stream())
              .filter(instance -> words.contains(instance.name()))
              .forEach(Instance::markReady);
      default -> throw new IllegalArgumentException(verb);
    }
    return List.of();
  }

  private static List<Long> numbers(List<String> words) {
    return words.stream().map(Long::valueOf).toList();
  }

  private static List<String> asJson(List<Order> orders) {
    return orders.stream().map(Order::toJson).toList();
  }
}
