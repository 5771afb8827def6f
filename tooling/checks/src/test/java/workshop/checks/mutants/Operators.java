package workshop.checks.mutants;

import static workshop.checks.mutants.JavaFile.all;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import workshop.checks.course.Step;

/** The mutation operators. They go by syntax alone, and leave the rest to the compiler. */
final class Operators {
  private static final Pattern OFFSET =
      Pattern.compile("(?s).*(\\.offset\\(\\)|(\\.position|[oO]ffsets\\.get)\\([^()]*\\))");
  private static final Map<String, String> OPPOSITES =
      Map.of(
          "true", "false",
          "false", "true",
          "\"true\"", "\"false\"",
          "\"false\"", "\"true\"",
          "enable", "disable",
          "disable", "enable");
  private static final String NEW_OFFSET =
      "new org.apache.kafka.clients.consumer.OffsetAndMetadata";
  private static final String TO_MAP = ".stream().collect(java.util.stream.Collectors.toMap";

  private final JavaFile file;
  private final Step step;
  private final List<Change> changes = new ArrayList<>();

  private Operators(JavaFile file, Step step) {
    this.file = file;
    this.step = step;
  }

  /** In reading order. */
  static List<Change> changesIn(JavaFile file, Step step) {
    Operators operators = new Operators(file, step);
    for (BlockTree block : all(BlockTree.class, file.root())) {
      List<? extends StatementTree> statements =
          block.getStatements().stream().filter(operators::isInStep).toList();
      for (int at = 0; at < statements.size(); at++) {
        operators.drop(statements.get(at));
        operators.swapWithNext(statements, at);
        operators.leaveEarly(statements.get(at));
        operators.swallow(statements, at);
        operators.moveCommit(statements, at);
      }
    }
    all(Tree.class, file.root()).forEach(operators::negate);
    all(TryTree.class, file.root()).forEach(operators::changeCatchBlocks);
    for (MethodInvocationTree call : all(MethodInvocationTree.class, file.root())) {
      operators.dropCommitArguments(call);
      operators.shiftOffset(call);
      operators.flipSetting(call);
    }
    return operators.changes.stream().sorted(Comparator.comparingInt(Change::start)).toList();
  }

  /** A compound statement loses its parts one at a time. */
  private void drop(StatementTree statement) {
    switch (statement.getKind()) {
      case EXPRESSION_STATEMENT, THROW, RETURN, BREAK, CONTINUE -> replace("drop", statement, "");
      default -> {}
    }
  }

  private void swapWithNext(List<? extends StatementTree> block, int at) {
    if (at + 1 == block.size()) {
      return;
    }
    Tree first = block.get(at);
    Tree second = block.get(at + 1);
    boolean orderIsIrrelevant =
        (Statements.isSetting(first) && Statements.isSetting(second))
            || (first instanceof VariableTree && second instanceof VariableTree)
            || Statements.isDeclarationWithNoEffect(first)
            || Statements.isDeclarationWithNoEffect(second);
    if (!orderIsIrrelevant) {
      String swapped = file.textOf(second) + " " + file.textOf(first);
      replace("swap with the next", first, first, second, swapped);
    }
  }

  private void negate(Tree node) {
    Tree condition =
        switch (node.getKind()) {
          case IF -> ((IfTree) node).getCondition();
          case WHILE_LOOP -> ((WhileLoopTree) node).getCondition();
          case DO_WHILE_LOOP -> ((DoWhileLoopTree) node).getCondition();
          case FOR_LOOP -> ((ForLoopTree) node).getCondition();
          case CONDITIONAL_EXPRESSION -> ((ConditionalExpressionTree) node).getCondition();
          default -> null;
        };
    if (condition instanceof ParenthesizedTree brackets) {
      condition = brackets.getExpression();
    }
    if (condition != null) {
      replace("negate", condition, "!(" + file.textOf(condition) + ")");
    }
  }

  private void leaveEarly(StatementTree statement) {
    Loop loop = Loop.of(file, statement).orElse(null);
    if (loop == null) {
      return;
    }
    replace("leave after one pass", statement, loop.endingEachPassWith("break;"));
    all(VariableTree.class, file.root()).stream()
        .filter(variable -> String.valueOf(variable.getType()).equals("StopSignal"))
        .map(variable -> variable.getName() + ".requested()")
        .distinct()
        .filter(requested -> !loop.head().contains(requested))
        .map(requested -> loop.startingEachPassWith("if (" + requested + ") break;"))
        .forEach(changed -> replace("leave at a stop", statement, changed));
  }

  /** What follows a declaration needs its variable, and so is skipped with it. */
  private void swallow(List<? extends StatementTree> block, int at) {
    Tree statement = block.get(at);
    boolean simple =
        statement instanceof ExpressionStatementTree
            || statement instanceof VariableTree
            || statement instanceof ReturnTree;
    if (simple && Statements.canFail(statement)) {
      Tree last = statement instanceof VariableTree ? block.getLast() : statement;
      String handler = last instanceof ReturnTree ? "{ return null; }" : "{}";
      String wrapped = "try { " + file.textOf(statement, last) + " } catch (Exception swallowed$) ";
      replace("swallow", statement, statement, last, wrapped + handler);
    }
  }

  private void changeCatchBlocks(TryTree attempt) {
    for (CatchTree handler : attempt.getCatches()) {
      // Where the try block returns a value, its handler must have one to return too.
      boolean mustReturn =
          attempt.getBlock().getStatements().stream()
              .anyMatch(
                  last -> last instanceof ReturnTree result && result.getExpression() != null);
      String emptied = mustReturn ? "{ return null; }" : "{}";
      replace("empty", handler, handler.getBlock(), handler.getBlock(), emptied);
      if (Statements.isCommit(handler.getBlock())) {
        Tree commit = handler.getBlock().getStatements().get(0);
        String moved =
            file.text().substring(file.start(attempt), file.start(commit))
                + file.text().substring(file.end(commit), file.end(attempt));
        replace("commit in finally", commit, attempt, attempt, inFinally(moved, commit, commit));
      }
    }
  }

  /** Commits that follow one another, as in a transaction, move together. */
  private void moveCommit(List<? extends StatementTree> block, int at) {
    if (at == 0 || !Statements.isCommit(block.get(at)) || Statements.isCommit(block.get(at - 1))) {
      return;
    }
    int end = at;
    while (end + 1 < block.size() && Statements.isCommit(block.get(end + 1))) {
      end++;
    }
    Tree first = block.get(at);
    Tree last = block.get(end);
    Tree previous = block.get(at - 1);
    Tree named =
        all(MethodInvocationTree.class, first).stream()
            .filter(Statements::commits)
            .findFirst()
            .orElseThrow();

    int from = at;
    while (from > 0 && !declaresWhatIsUsed(block.get(from - 1), block.subList(at, block.size()))) {
      from--;
    }
    if (from < at) {
      String work = file.textOf(block.get(from), previous);
      replace("commit in finally", named, block.get(from), last, inFinally(work, first, last));
    }
    Loop.of(file, previous)
        .filter(Loop::overElements)
        .map(loop -> loop.endingEachPassWith(file.textOf(first, last)))
        .ifPresent(moved -> replace("commit in the loop", named, previous, last, moved));
  }

  private String inFinally(String work, Tree first, Tree last) {
    return "try { " + work + " } finally { " + file.textOf(first, last) + " }";
  }

  private static boolean declaresWhatIsUsed(Tree statement, List<? extends Tree> later) {
    return statement instanceof VariableTree variable
        && later.stream()
            .flatMap(user -> all(IdentifierTree.class, user).stream())
            .anyMatch(used -> used.getName().contentEquals(variable.getName()));
  }

  private void dropCommitArguments(MethodInvocationTree call) {
    if (Statements.commits(call) && !call.getArguments().isEmpty()) {
      replace("commit without arguments", call, file.textOf(call.getMethodSelect()) + "()");
    }
  }

  /** An offset that the code reads, or all the offsets of a commit, even if it names none. */
  private void shiftOffset(MethodInvocationTree call) {
    for (String by : List.of("+ 1", "- 1")) {
      String operator = "offset " + by;
      if (OFFSET.matcher(call.toString()).matches()) {
        replace(operator, call, "(" + file.textOf(call) + " " + by + ")");
      } else if (Statements.commits(call) && !call.getArguments().isEmpty()) {
        Tree offsets = call.getArguments().get(0);
        String shifted =
            "%s.entrySet()%s(e$ -> e$.getKey(), e$ -> %s(Math.max(0, e$.getValue().offset() %s),"
                    .formatted(file.textOf(offsets), TO_MAP, NEW_OFFSET, by)
                + " e$.getValue().metadata())))";
        replace(operator, call, offsets, offsets, shifted);
      } else if (Statements.commits(call)
          && call.getMethodSelect() instanceof MemberSelectTree method) {
        String consumer = file.textOf(method.getExpression());
        String shifted =
            "%s.assignment()%s(p$ -> p$, p$ -> %s(Math.max(0, %s.position(p$) %s))))"
                .formatted(consumer, TO_MAP, NEW_OFFSET, consumer, by);
        String callback = Statements.nameOf(call).equals("commitAsync") ? ", null" : "";
        replace(operator, call, file.textOf(method) + "(" + shifted + callback + ")");
      }
    }
  }

  private void flipSetting(MethodInvocationTree call) {
    if (Statements.sets(call)) {
      Tree value = call.getArguments().get(1);
      String opposite = OPPOSITES.get(file.textOf(value));
      if (opposite != null) {
        replace("flip", call.getArguments().get(0), value, value, opposite);
      }
    } else if (call.getMethodSelect() instanceof MemberSelectTree method
        && OPPOSITES.containsKey(Statements.nameOf(call))
        && !call.getArguments().isEmpty()) {
      String opposite =
          file.textOf(method.getExpression()) + "." + OPPOSITES.get(Statements.nameOf(call));
      replace("flip", call.getArguments().get(0), method, method, opposite);
    }
  }

  private boolean isInStep(Tree node) {
    return step.start() <= file.start(node) && file.end(node) <= step.end();
  }

  private void replace(String operator, Tree node, String replacement) {
    replace(operator, node, node, node, replacement);
  }

  private void replace(String operator, Tree named, Tree first, Tree last, String replacement) {
    if (isInStep(first) && isInStep(last)) {
      String name = operator + ": " + file.label(named);
      changes.add(new Change(name, file.start(first), file.end(last), replacement));
    }
  }
}
