package workshop.support;

import java.util.List;

/**
 * A topic in the form that a cluster accepts.
 *
 * @param changes a sentence on each way in which it differs from what was asked for
 */
public record AllowedTopic(TopicSpec spec, int replicas, List<String> changes) {}
