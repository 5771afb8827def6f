package workshop.retrytopics.given;

import java.time.Duration;

/** Where a failed record waits and for how long, how often it is tried, and where it goes then. */
public record RetryPolicy(
    String retryTopic, Duration delay, int maxAttempts, String deadLetterTopic) {}
