package workshop.cli.update;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import workshop.support.SetupException;

/**
 * A checkout that came from git.
 *
 * @param upstream the remote branch that has the course, such as {@code refs/remotes/origin/main}
 */
record Clone(Git git, String remote, String upstream) {
  /** Empty for a bundle or a download, and for a repository that has no remote. */
  static Optional<Clone> at(Path root, Path scratch) {
    // Progress is kept in a folder of this name, even where there is no repository.
    if (!Files.isRegularFile(root.resolve(".git")) && !Files.exists(root.resolve(".git/HEAD"))) {
      return Optional.empty();
    }
    Git git = new Git(root, scratch, Map.of());
    List<String> remotes = git.require("remote").lines().toList();
    // A branch of the attendee's own may follow none.
    return Stream.concat(Stream.of("@{upstream}"), remotes.stream().map(it -> it + "/HEAD"))
        .flatMap(name -> git.ask("rev-parse", "--symbolic-full-name", name).stream())
        .flatMap(branch ->
            remotes.stream()
                .filter(remote -> branch.startsWith("refs/remotes/" + remote + "/"))
                .map(remote -> new Clone(git, remote, branch)))
        .findFirst();
  }

  String upstreamName() {
    return upstream.replaceFirst("^refs/remotes/", "");
  }

  void requireNoMergeUnderWay() {
    boolean underWay =
        git.ask("ls-files", "--unmerged").isPresent()
            || git.require("rev-parse", "--git-path", "MERGE_HEAD", "--git-path", "rebase-merge")
                .lines()
                .map(git.root()::resolve)
                .anyMatch(Files::exists);
    if (underWay) {
      throw new SetupException(
          "git is in the middle of a merge or a rebase, or has left a conflict. Nothing was changed.",
          "Finish or abort that as \"git status\" says, and run ./workshop update again.");
    }
  }

  void fetch() {
    Git.Outcome fetched =
        git.with("GIT_HTTP_LOW_SPEED_LIMIT", 1)
            .with("GIT_HTTP_LOW_SPEED_TIME", 10)
            .run("", "fetch", "--quiet", "--no-auto-maintenance", "--", remote);
    if (!fetched.succeeded()) {
      throw new SetupException(
          "Nothing was changed, as the course cannot be fetched from %s: %s"
              .formatted(remote, fetched.complaint()),
          "Check the network, or ask the instructor for a bundle: ./workshop update FILE");
    }
  }

  String newest() {
    return git.require("rev-parse", upstream);
  }

  /**
   * The commit of the course that the attendee has, even if the remote has since dropped it. One
   * that they may have pushed themselves is their work, and not the course.
   */
  String base() {
    String common = git.ask("merge-base", upstream, "HEAD").orElse("");
    return git.ask("merge-base", "--fork-point", upstream, "HEAD")
        .filter(fork -> common.isEmpty() || !isAncestor(fork, common))
        .filter(_ -> !git.ask("reflog", upstream).orElse("").contains("update by push"))
        .or(() -> Optional.of(common).filter(not(String::isEmpty)))
        .orElseThrow(() ->
            new SetupException(
                "This clone has no commit in common with " + upstreamName() + ".",
                "If it is shallow, run: git fetch --unshallow"));
  }

  private boolean isAncestor(String commit, String of) {
    return git.run("", "merge-base", "--is-ancestor", commit, of).succeeded();
  }

  FileSystem open(String tree) throws IOException {
    Path zip = Files.createTempFile(git.scratch(), "", ".zip");
    git.require("archive", "--format=zip", "-0", "--output=" + zip, tree);
    return Tree.openZip(zip);
  }

  /**
   * Brings the index and the branch up to date, as a pull would. What the attendee has committed
   * stays committed, and what they have not stays uncommitted.
   */
  void recordUpdate(Predicate<String> isDone) throws IOException {
    String head = git.require("rev-parse", "HEAD");
    String commit = newest();
    String old = base();
    try (FileSystem base = open(old);
        FileSystem next = open(commit)) {
      if (!head.equals(old)) {
        Git committed = git.with("GIT_INDEX_FILE", git.scratch().resolve("index"));
        committed.require("read-tree", head);
        mergeIntoIndex(committed, base, next, isDone);
        String tree = committed.require("write-tree");
        boolean hasItAll =
            isAncestor(commit, head) && tree.equals(git.require("rev-parse", "HEAD^{tree}"));
        commit = hasItAll ? head : mergeCommit(tree, head, commit);
      }
      mergeIntoIndex(git, base, next, isDone);
    }
    git.require("update-ref", "-m", "workshop update", "HEAD", commit, head);
  }

  private void mergeIntoIndex(Git index, FileSystem base, FileSystem next, Predicate<String> isDone)
      throws IOException {
    Path files = Files.createTempDirectory(git.scratch(), "");
    try (FileSystem mine = open(index.require("write-tree"))) {
      Merge merge = new Merge(Tree.of(base), Tree.of(mine), Tree.of(next), isDone);
      merge.writeTo(new Tree(files));
      String names = merge.changes.keySet().stream().map(name -> name + "\0").collect(joining());
      index
          .with("GIT_WORK_TREE", files)
          .requireWith(names, "update-index", "--add", "--remove", "--replace", "-z", "--stdin");
    }
  }

  /** It has an author of its own, as the attendee may never have told git their name. */
  private String mergeCommit(String tree, String mine, String next) {
    Git author = git;
    for (String role : List.of("GIT_AUTHOR", "GIT_COMMITTER")) {
      author =
          author.with(role + "_NAME", "Kafka Workshop").with(role + "_EMAIL", "workshop@localhost");
    }
    return author.require(
        "commit-tree", "--no-gpg-sign", "-m", "Update the course", "-p", mine, "-p", next, tree);
  }
}
