package workshop.sharegroups.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.OUTAGE;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import workshop.agent.Protocol.Activity;
import workshop.checks.drills.Cause;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.Check;
import workshop.checks.harness.Collaborator;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.sharegroups.given.ShareGroup;
import workshop.support.TopicSpec;

public final class ShareGroupsCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("thumbnail-jobs");
  private static final Duration BACK_OFF = Duration.ofMillis(200);
  private static final int MAX_OUTAGES = 10;

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("thumbnail-jobs", 3);
    demo.run().group("thumbnail-workers").quickenHeartbeats("share");
    Program worker = demo.start(demo.run().program().unobserved());
    worker.await("process the whole queue", () -> worker.output().lines().size() >= 4);
    worker.stop();
    demo.show(worker);
  }

  @Override
  public void judge(Run run) {
    Jobs jobs = new Jobs(run, run.topic(TOPIC), run.group("thumbnail-workers"));
    ScratchTopic deadLetters = run.topicExactly(ShareGroup.deadLetterTopic(jobs.topic.name()));
    jobs.group.quickenHeartbeats("share");
    Collaborator doomedRenderer = run.collaborator(held -> {});
    Collaborator renderer = run.collaborator(held -> {});
    Program doomed = worker(run, doomedRenderer);
    Program survivor = worker(run, renderer);

    run.behaviour(
        "two workers share one partition, a job at a time",
        () -> {
          jobs.add(5);
          doomed.start();
          survivor.start();
          doomed.await(
              "pass a job to the renderer",
              () -> !doomedRenderer.calls().isEmpty() || !renderer.calls().isEmpty());
          // A worker gets this one only if all the earlier jobs are taken.
          String late = jobs.add(1).get(0);
          doomed.await(
              "get a job while the other worker is busy", () -> !doomedRenderer.calls().isEmpty());
          survivor.await(
              "get a job while the other worker is busy", () -> !renderer.calls().isEmpty());
          if (attempts(doomedRenderer, late) + attempts(renderer, late) > 0) {
            throw seen("One worker took all five waiting jobs, and left none for the other.")
                .expected("Each worker holds one job at a time.")
                .why(
                    "Jobs queue behind a busy worker while others are idle, and their locks expire before they are processed.")
                .lookAt("Step 1: the limit on records, and the acquire mode that makes it strict.");
          }
        });

    run.behaviour(
        "a dead worker's job goes to another",
        () -> {
          String orphan = doomedRenderer.calls().get(0).request().get(0);
          doomed.kill();
          renderer.play(call -> call.answer("done"));
          renderer.waiting().forEach(call -> call.answer("done"));
          if (!jobs.beforeItIsSettled(survivor, orphan, () -> attempts(renderer, orphan) > 0)) {
            throw seen(
                    "A worker was killed while it rendered %s, and that job never came again.",
                    orphan)
                .expected("A job is acknowledged after the work.")
                .why("An accepted job is gone from the queue, whether or not it was done.")
                .lookAt("Step 2: the order of attempt and acknowledge.");
          }
        });

    run.behaviour(
        "accepts a job that succeeded",
        () -> {
          String job = jobs.add(1).get(0);
          jobs.processAll(survivor, renderer);
          if (attempts(renderer, job) != 1 || !survivor.output().hasLine(job, "ACCEPT")) {
            throw seen(
                    "%s was rendered %d times, and reported as %s.",
                    job, attempts(renderer, job), survivor.output().linesWith(job))
                .expected("It is rendered once, accepted, and passed to report.")
                .why("The broker offers a job again until a worker accepts it.")
                .lookAt("Step 3: the outcome of a success. Step 2: what you do with it.");
          }
        });

    run.behaviour(
        "releases a job, after a pause, when the renderer is unavailable",
        () -> {
          // On a busy machine a job comes back late even with no pause, so a long gap proves
          // nothing.
          boolean seenToPause = false;
          for (int outage = 0; outage < MAX_OUTAGES && !seenToPause; outage++) {
            seenToPause = playOutage(jobs, survivor, renderer);
          }
        });
    run.behaviour(
        "rejects a corrupt picture, and continues",
        () -> {
          String job = jobs.next();
          renderer.play(call -> call.answer(call.request().contains(job) ? "corrupt" : "done"));
          jobs.add(1);
          jobs.processAll(survivor, renderer);
          if (attempts(renderer, job) != 1 || !survivor.output().hasLine(job, "REJECT")) {
            throw seen(
                    "The corrupt %s was tried %d times, and reported as %s.",
                    job, attempts(renderer, job), survivor.output().linesWith(job))
                .expected("It is tried once, and rejected.")
                .why(
                    "If you release it, it fails five times. If you accept it, it looks like a success.")
                .lookAt("Step 3: the outcome of Renderer.Corrupt.");
          }
          survivor.await(
              "have the rejected job kept in " + deadLetters.name(),
              () ->
                  deadLetters.records().stream()
                      .anyMatch(letter -> Bytes.text(letter.value()).equals(job)));
        });

    Workload workload =
        Workload.consuming(
                TOPIC, "job", item -> Bytes.of(item.key()), item -> Bytes.of(item.token() + ".jpg"))
            .calling("rendered", "done")
            .inAShareGroup();
    drills(run, workload)
        .under(STOP, KILL, SERVICE_FAILS, OUTAGE, HANG)
        .require(
            "every good job is rendered",
            noneLost(
                3,
                Map.of(
                    Cause.COMMITTED_TOO_EARLY,
                    "Step 2: the order of attempt and acknowledge.",
                    Cause.FAILURE_HIDDEN,
                    "Step 3: the outcome of Service.Unavailable. To accept or reject is final.")),
            keepsRunningAfter("Step 3: what you catch.", SERVICE_FAILS, OUTAGE));
  }

  /** Fails one job once, and requires it to come again. True if the worker was seen to pause. */
  private static boolean playOutage(Jobs jobs, Program worker, Collaborator renderer) {
    String job = jobs.next();
    List<Long> attemptedAt = new CopyOnWriteArrayList<>();
    renderer.play(call -> {
      if (call.request().contains(job)) {
        attemptedAt.add(System.nanoTime());
        if (attemptedAt.size() == 1) {
          call.fail();
          return;
        }
      }
      call.answer("done");
    });
    jobs.add(3);
    AtomicBoolean seenToPause = new AtomicBoolean();
    BooleanSupplier cameAgain =
        () -> {
          seenToPause.compareAndSet(false, worker.is(Activity.PAUSING, Activity.SLEEPING));
          return attemptedAt.size() > 1;
        };
    if (!jobs.beforeItIsSettled(worker, job, cameAgain)) {
      throw seen("The renderer was unavailable for a moment, and %s was never tried again.", job)
          .expected("The job is released, for any worker to take.")
          .why("Accepting and rejecting are both final, so after a short outage jobs stay undone.")
          .lookAt("Step 3: the outcome of Service.Unavailable.");
    }
    Duration gap = Duration.ofNanos(attemptedAt.get(1) - attemptedAt.get(0));
    if (gap.compareTo(BACK_OFF) < 0) {
      throw seen("The renderer was unavailable, and the job came back after %d ms.", gap.toMillis())
          .expected("A pause of at least %d ms before the job is released.", BACK_OFF.toMillis())
          .why(
              "A released job is delivered again immediately, so in a short outage it reaches its limit of five deliveries.")
          .lookAt("Step 3: what you do before you return RELEASE.");
    }
    return seenToPause.get();
  }

  private static Program worker(Run run, Collaborator renderer) {
    return run.program()
        .unobserved()
        .calling(renderer)
        .explain(
            "Implicit acknowledgement",
            "By default, each poll accepts all of the previous one, and you cannot release or reject a job.",
            "Step 1: the acknowledgement mode.")
        .explain(
            "must be acknowledged",
            "In explicit mode, each record needs an outcome before the next poll.",
            "Step 2: every path must reach acknowledge.");
  }

  private static long attempts(Collaborator renderer, String job) {
    return renderer.calls().stream().filter(call -> call.request().contains(job)).count();
  }

  /** The queue. A job's place in {@code names} is its offset. */
  private static final class Jobs {
    private final Run run;
    private final ScratchTopic topic;
    private final ScratchGroup group;
    private final String album;
    private final List<String> names = new ArrayList<>();

    Jobs(Run run, ScratchTopic topic, ScratchGroup group) {
      this.run = run;
      this.topic = topic;
      this.group = group;
      this.album = run.word();
    }

    /** The name that the next job will have. */
    String next() {
      return album + "-" + names.size() + ".jpg";
    }

    /** Adds them as one batch, as that is what a worker acquires by default. */
    List<String> add(int count) {
      try (var producer =
          run.broker().newProducer(Map.of("linger.ms", 1000, "enable.idempotence", false))) {
        for (int i = 0; i < count; i++) {
          var _ = producer.send(topic.record(0, null, Bytes.of(next())));
          names.add(next());
        }
      }
      return List.copyOf(names.subList(names.size() - count, names.size()));
    }

    /** The oldest available job goes first, so once a new one is begun the rest are dealt with. */
    void processAll(Program worker, Collaborator renderer) {
      String last = add(1).get(0);
      worker.await("process the whole queue", () -> attempts(renderer, last) > 0);
      // Its output may be behind its calls.
      worker.beforeItIsIdle(() -> worker.output().hasLine(last));
    }

    /** Waits for the condition. False as soon as the broker will never deliver the job again. */
    boolean beforeItIsSettled(Program worker, String job, BooleanSupplier condition) {
      worker.eventually(() -> condition.getAsBoolean() || startOffset() > names.indexOf(job));
      return condition.getAsBoolean();
    }

    private long startOffset() {
      var all =
          Map.of(group.name(), new ListShareGroupOffsetsSpec().topicPartitions(topic.partitions()));
      var offsets =
          run.broker()
              .await(
                  run.broker()
                      .admin()
                      .listShareGroupOffsets(all)
                      .partitionsToOffsetInfo(group.name()));
      var offset = offsets.get(topic.partitions().get(0));
      return offset == null ? 0 : offset.startOffset();
    }
  }
}
