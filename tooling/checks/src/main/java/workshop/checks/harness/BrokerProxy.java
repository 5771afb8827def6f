package workshop.checks.harness;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.ProduceRequest;

/**
 * Stands between a program and the broker, and holds back requests of a kind for as long as the
 * check says. That makes a slow network happen at a known point, rather than by chance.
 */
public final class BrokerProxy implements AutoCloseable {
  private final Relay relay;

  /** How many more requests may pass. A kind that is absent passes freely. */
  private final Map<ApiKeys, Integer> allowance = new EnumMap<>(ApiKeys.class);

  private final Map<ApiKeys, Integer> waiting = new EnumMap<>(ApiKeys.class);
  private final List<Batch> batches = new ArrayList<>();

  BrokerProxy(InetSocketAddress broker) {
    relay = new Relay(broker, this::handle);
  }

  String address() {
    return relay.address();
  }

  public void hold(ApiKeys kind) {
    holdAfter(0, kind);
  }

  /** Lets this many more requests of the kind through, and holds the rest. */
  public synchronized void holdAfter(int count, ApiKeys kind) {
    allowance.put(kind, count);
    notifyAll();
  }

  public synchronized void release(ApiKeys kind) {
    allowance.remove(kind);
    notifyAll();
  }

  /** Whether a request of this kind has arrived and cannot pass. */
  public synchronized boolean isHolding(ApiKeys kind) {
    return waiting.getOrDefault(kind, 0) > 0 && allowance.getOrDefault(kind, 1) == 0;
  }

  /** Every batch that has passed, in order. One that was retried is there twice. */
  public synchronized List<Batch> batches() {
    return List.copyOf(batches);
  }

  private byte[] handle(Request request, Relay.Broker broker)
      throws IOException, InterruptedException {
    admit(request.kind());
    if (request.kind() == ApiKeys.PRODUCE) {
      note(Batch.in((ProduceRequest) request.body()));
    }
    return broker.ask(request);
  }

  private synchronized void note(List<Batch> passing) {
    batches.addAll(passing);
  }

  private synchronized void admit(ApiKeys kind) throws InterruptedException {
    waiting.merge(kind, 1, Integer::sum);
    while (allowance.getOrDefault(kind, 1) == 0) {
      wait();
    }
    allowance.computeIfPresent(kind, (same, left) -> left - 1);
    waiting.merge(kind, -1, Integer::sum);
  }

  @Override
  public synchronized void close() {
    relay.close();
    allowance.clear();
    notifyAll();
  }
}
