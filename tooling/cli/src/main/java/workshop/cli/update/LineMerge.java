package workshop.cli.update;

import static java.util.function.Predicate.not;

import com.github.difflib.DiffUtils;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A three-way merge of lines. It writes no markers: a conflict is resolved, or there is no result.
 */
final class LineMerge {
  /** Decides for lines that both sides have changed, each in its own way. */
  interface Resolver {
    Optional<List<String>> resolve(List<String> base, List<String> mine, List<String> next);
  }

  private record Edit(boolean isMine, int start, int end, List<String> lines) {}

  private LineMerge() {}

  static Optional<List<String>> of(
      List<String> base, List<String> mine, List<String> next, Resolver resolver) {
    Deque<Edit> edits =
        Stream.concat(edits(base, mine, true), edits(base, next, false))
            .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
            .collect(Collectors.toCollection(ArrayDeque::new));
    List<String> merged = new ArrayList<>();
    int copied = 0;
    while (!edits.isEmpty()) {
      List<Edit> together = new ArrayList<>(List.of(edits.remove()));
      int start = together.getFirst().start();
      int end = together.getFirst().end();
      // The second test is for two insertions at one place.
      while (!edits.isEmpty()
          && (edits.element().start() < end || edits.element().end() == start)) {
        together.add(edits.remove());
        end = Math.max(end, together.getLast().end());
      }
      List<String> old = base.subList(start, end);
      List<String> ours = applied(old, start, together.stream().filter(Edit::isMine));
      List<String> theirs = applied(old, start, together.stream().filter(not(Edit::isMine)));
      Optional<List<String>> resolved =
          ours.equals(old) || ours.equals(theirs)
              ? Optional.of(theirs)
              : theirs.equals(old) ? Optional.of(ours) : resolver.resolve(old, ours, theirs);
      if (resolved.isEmpty()) {
        return Optional.empty();
      }
      merged.addAll(base.subList(copied, start));
      merged.addAll(resolved.get());
      copied = end;
    }
    merged.addAll(base.subList(copied, base.size()));
    return Optional.of(merged);
  }

  private static Stream<Edit> edits(List<String> base, List<String> changed, boolean isMine) {
    return DiffUtils.diff(base, changed).getDeltas().stream()
        .map(delta ->
            new Edit(
                isMine,
                delta.getSource().getPosition(),
                delta.getSource().getPosition() + delta.getSource().size(),
                delta.getTarget().getLines()));
  }

  private static List<String> applied(List<String> old, int offset, Stream<Edit> edits) {
    List<String> lines = new ArrayList<>(old);
    for (Edit edit : edits.toList().reversed()) {
      lines.subList(edit.start() - offset, edit.end() - offset).clear();
      lines.addAll(edit.start() - offset, edit.lines());
    }
    return lines;
  }
}
