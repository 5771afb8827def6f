package workshop.checks.drills;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import workshop.checks.harness.BrokerClients;

/** What the instances of one drill have in common. */
final class DrillContext {
  final BrokerClients broker;
  final Workload workload;
  final Topics topics;
  final History history = new History();
  final Gate gate;
  final Source source;
  final Optional<DatabaseWork> databaseWork;
  private final Set<String> idempotencyKeys = ConcurrentHashMap.newKeySet();

  DrillContext(BrokerClients broker, Workload workload, Topics topics, Drill drill) {
    this.broker = broker;
    this.workload = workload;
    this.topics = topics;
    this.gate = new Gate(drill.triggers());
    this.source = new Source(workload, topics.items(), history);
    this.databaseWork =
        Optional.ofNullable(workload.databases).map(databases -> new DatabaseWork(this, databases));
  }

  List<Item> itemsIn(String text) {
    return topics.items().stream().filter(item -> item.isIn(text)).toList();
  }

  List<Item> items(int partition, LongPredicate offset) {
    return topics.items().stream()
        .filter(item -> item.partition() == partition && offset.test(item.offset()))
        .toList();
  }

  boolean isRetry(List<Item> items) {
    return workload.retries != null
        && history.entries().stream()
            .anyMatch(
                entry -> items.stream().anyMatch(item -> entry.is(History.Kind.FAILED, item)));
  }

  boolean isNewToTheService(List<String> request) {
    return workload.idempotencyKey == null
        || idempotencyKeys.add(workload.idempotencyKey.apply(request));
  }
}
