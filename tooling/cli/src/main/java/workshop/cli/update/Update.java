package workshop.cli.update;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.course.Prose;
import workshop.checks.course.SavedWork;
import workshop.cli.CommandContext;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Jvm;
import workshop.workspace.JvmVariables;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * One run of {@code ./workshop update}. It saves the attendee's work and prepares every new file
 * before it touches any. One rename then commits it, and the launcher's {@code PendingUpdate} does
 * the rest, now or after a kill.
 */
public final class Update implements AutoCloseable {
  private static final int WIDTH = 80;

  private final Workspace tooling;
  private final Workspace target;
  private final Tree mine;
  private final Path scratch;
  private final Path draft;
  private final Path pending;
  private final List<FileSystem> opened = new ArrayList<>();

  /** {@code tooling} is the checkout that this code runs from. It may be the target too. */
  public Update(Workspace tooling, Workspace target) throws IOException {
    this.tooling = tooling;
    this.target = target;
    mine = new Tree(target.root());
    // Whatever WORKSHOP_STATE says: a rename needs one drive, and the launcher one place to look.
    Path home = target.root().resolve(".workshop");
    Files.createDirectories(home.resolve("build"));
    scratch = Files.createDirectories(target.withState(home).scratchFolder());
    draft = Files.createDirectory(scratch.resolve("update"));
    pending = home.resolve("update");
  }

  public void fromRemote() throws IOException {
    Clone clone =
        Clone.at(target.root(), scratch)
            .orElseThrow(() ->
                new SetupException(
                    "This folder is not a clone with a remote, so there is nowhere to fetch from.",
                    "Ask the instructor for a bundle, and run: ./workshop update FILE"));
    clone.requireNoMergeUnderWay();
    clone.fetch();
    exclusively(isDone -> {
      String commit = clone.base();
      String upToDate = "The course is up to date with " + clone.upstreamName() + ".";
      if (commit.equals(clone.newest())) {
        System.out.println(upToDate);
        return;
      }
      Tree base = originalIn(clone, commit);
      Tree next = Tree.of(keepOpen(clone.open(clone.upstream())));
      Merge merge = new Merge(base, mine, next, isDone);
      if (merge.isEmpty()) {
        System.out.println(upToDate);
      } else {
        Path zip = next.zipTo(scratch.resolve("next.zip"));
        take(merge, Optional.of(base), clone.upstreamName(), zip, commit);
      }
      clone.recordUpdate(isDone);
      StateFiles.delete(target.root().resolve(Original.FOLDER));
    });
  }

  public void fromBundle(Path file) throws IOException {
    try (BundleFile bundle = new BundleFile(file)) {
      Optional<Clone> clone = Clone.at(target.root(), scratch);
      clone.ifPresent(Clone::requireNoMergeUnderWay);
      exclusively(isDone -> {
        String commit = clone.map(Clone::base).orElse("");
        Optional<Tree> known =
            clone.isPresent() ? Optional.of(originalIn(clone.get(), commit)) : kept(commit);
        Tree base =
            known.isPresent()
                ? known.get()
                : Original.guess(target.root(), bundle.files(), scratch);
        Path zip = scratch.resolve("next.zip");
        try (FileSystem next = Tree.createZip(zip)) {
          bundle.copyCourse(Tree.of(next), base);
        }
        Merge merge = new Merge(base, mine, Tree.of(keepOpen(Tree.openZip(zip))), isDone);
        boolean newJars =
            bundle.copyNewJars(draft.resolve("build"), pending.resolveSibling("build"));
        if (merge.isEmpty() && !newJars) {
          System.out.println("The course is up to date with that bundle.");
        } else {
          take(merge, known, "the bundle", zip, commit);
        }
      });
    }
  }

  private interface Work {
    void run(Predicate<String> isDone) throws IOException;
  }

  /** A reset or a second update waits for this one. */
  private void exclusively(Work work) {
    Progress progress = Progress.of(target);
    StateFiles.exclusively(
        SavedWork.lock(target),
        () -> {
          try {
            if (Files.exists(pending)) {
              placeFiles();
            }
            Set<String> done =
                Course.in(target.root()).exercises().stream()
                    .filter(progress::isDone)
                    .map(Exercise::name)
                    .collect(Collectors.toSet());
            work.run(done::contains);
            return done;
          } catch (IOException e) {
            throw StateFiles.unusable(target.root(), e);
          }
        });
  }

  private Tree originalIn(Clone clone, String commit) throws IOException {
    Optional<Tree> kept = kept(commit);
    return kept.isPresent() ? kept.get() : Tree.of(keepOpen(clone.open(commit)));
  }

  private Optional<Tree> kept(String commit) throws IOException {
    Path file = target.root().resolve(Original.fileFor(commit));
    // A copy is opened, as Windows cannot replace a file that is open.
    return Files.exists(file)
        ? Optional.of(
            Tree.of(keepOpen(Tree.openZip(Files.copy(file, scratch.resolve("kept.zip"))))))
        : Optional.empty();
  }

  /** With no known base, any file that is replaced may have been edited, so all are saved. */
  private void take(Merge merge, Optional<Tree> base, String source, Path nextZip, String commit)
      throws IOException {
    Set<String> work = new TreeSet<>(merge.changes.keySet());
    work.removeIf(name ->
        !mine.has(name) || base.filter(it -> it.read(name).equals(mine.read(name))).isPresent());
    for (String begun : merge.successors.keySet()) {
      work.addAll(mine.namesIn(ProgramMerge.folderOf(begun)));
    }
    Optional<Path> backup =
        Optional.of(work)
            .filter(not(Set::isEmpty))
            .map(it -> SavedWork.saveBeforeUpdate(target, it));

    merge.successors.forEach(Progress.of(target)::carryOver);

    Tree put = new Tree(draft.resolve("put"));
    merge.writeTo(put);
    for (String name : merge.changes.keySet()) {
      Optional<String> seen = merge.seen(name);
      if (seen.isPresent()) {
        new Tree(draft.resolve(put.has(name) ? "before" : "delete")).write(name, seen.get(), false);
      }
    }
    String original = Original.fileFor(commit);
    put.write(original, Files.readString(nextZip, ISO_8859_1), false);
    if (mine.has(original)) {
      mine.copy(original, new Tree(draft.resolve("before")));
    }
    StateFiles.write(draft.resolve("report.txt"), report(merge, source, backup));
    for (String name : put.namesIn("")) {
      try (FileChannel file = FileChannel.open(put.top().resolve(name), WRITE)) {
        file.force(true);
      }
    }

    // With no stamp, every launcher comes to PendingUpdate first.
    StateFiles.write(pending.resolveSibling("build").resolve("stamp"), "");
    StateFiles.delete(pending);
    Files.move(draft, pending, ATOMIC_MOVE);
    placeFiles();
  }

  private static String report(Merge merge, String source, Optional<Path> backup) {
    List<String> lines = new ArrayList<>();
    int count = merge.changes.size();
    lines.add(
        "The course is updated from %s: %d %s changed."
            .formatted(source, count, count == 1 ? "file" : "files"));
    merge.newExercises().forEach(name -> lines.add("New in the course: " + name));
    backup.ifPresent(
        it -> lines.addAll(List.of("Your work was saved first, in", CommandContext.shown(it))));
    lines.add("");
    lines.add(
        merge.attention.isEmpty()
            ? "No exercise needs your attention."
            : "These need your attention:");
    merge.attention.forEach(
        (name, what) -> lines.addAll(Prose.labelled("  - ", name + ": " + what, WIDTH)));
    lines.add("");
    lines.add("If ./workshop is open in another terminal, quit it and start it again.");
    return TerminalText.printable(String.join("\n", lines) + "\n");
  }

  private void placeFiles() throws IOException {
    Path source =
        tooling
            .root()
            .resolve("tooling/launcher/src/main/java/workshop/launcher/PendingUpdate.java");
    Process process =
        new Jvm(tooling, "workshop-support")
            .quickStart()
            .running(source.toString(), List.of(target.root().toString()))
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .start();
    List<String> complaint =
        process.errorReader(UTF_8).lines().filter(not(JvmVariables::isNotice)).toList();
    if (process.onExit().join().exitValue() != 0) {
      throw new SetupException(
          complaint.isEmpty() ? "The update was interrupted." : complaint.getFirst(),
          complaint.size() == 2 ? complaint.getLast() : "Run ./workshop update again.");
    }
  }

  private FileSystem keepOpen(FileSystem zip) {
    opened.add(zip);
    return zip;
  }

  @Override
  public void close() throws IOException {
    for (FileSystem zip : opened) {
      zip.close();
    }
    StateFiles.sweep(scratch);
  }
}
