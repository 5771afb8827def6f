package workshop.labs;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import workshop.support.ClusterConnection;
import workshop.support.SetupException;
import workshop.workspace.Wait;

/** Deletes the topics and the groups that a lab has made. Each name may be either, or neither. */
final class Leftovers {
  /** Longer than the 45 s after which a group drops a member that was killed. */
  private static final Wait TO_BE_GONE = new Wait(Duration.ofSeconds(60));

  private static final long RETRY_BACKOFF_MS = 100;

  private final ClusterConnection cluster;
  private final Admin admin;

  Leftovers(ClusterConnection cluster) {
    this.cluster = cluster;
    this.admin = cluster.admin();
  }

  /** Returns when they are gone. */
  void delete(Collection<String> names) {
    Set<String> left = new HashSet<>(names);
    boolean gone =
        TO_BE_GONE.until(() -> {
          // Topics first, so that a group that cannot be deleted keeps no topic.
          if (deleteTopics(names)) {
            left.removeIf(this::deleteGroup);
          }
          Wait.pause(left.isEmpty() ? 0 : RETRY_BACKOFF_MS);
          return left.isEmpty();
        });
    if (!gone) {
      throw new SetupException(
          "Kafka has not deleted all of the lab's topics and groups.",
          "Stop any program of yours that uses them.");
    }
  }

  /** True if there were none, so a topic is gone only when a broker no longer lists it. */
  private boolean deleteTopics(Collection<String> names) {
    Set<String> topics = new HashSet<>(cluster.await(admin.listTopics().names()));
    topics.retainAll(names);
    KafkaFuture<?> deletion = admin.deleteTopics(topics).all();
    if (!(failureOf(deletion) instanceof RetriableException)) {
      cluster.await(deletion);
    }
    return topics.isEmpty();
  }

  /**
   * True if it is gone. This asks by name, because a listing silently leaves out the groups of a
   * coordinator that is moving, as after a leader election.
   */
  private boolean deleteGroup(String name) {
    // Despite the method's name, the request deletes a group of any type.
    KafkaFuture<?> deletion = admin.deleteConsumerGroups(List.of(name)).all();
    Throwable failure = failureOf(deletion);
    if (failure instanceof GroupNotEmptyException) {
      // Saves waiting for the session timeout. A share group refuses this, and so is waited for.
      var everyone = new RemoveMembersFromConsumerGroupOptions();
      failureOf(admin.removeMembersFromConsumerGroup(name, everyone).all());
      return false;
    }
    if (failure instanceof RetriableException) {
      return false;
    }
    // The name may be a topic's, which the ACLs need not allow for a group.
    boolean absent =
        failure instanceof GroupIdNotFoundException
            || (failure instanceof GroupAuthorizationException && !isListed(name));
    if (!absent) {
      cluster.await(deletion);
    }
    return true;
  }

  private boolean isListed(String group) {
    return cluster.await(admin.listGroups().all()).stream()
        .anyMatch(listing -> listing.groupId().equals(group));
  }

  private static @Nullable Throwable failureOf(KafkaFuture<?> call) {
    try {
      call.get();
      return null;
    } catch (ExecutionException e) {
      return e.getCause();
    } catch (InterruptedException e) {
      throw Wait.interrupted();
    }
  }
}
