package workshop.checks.mutants;

import static workshop.checks.mutants.JavaFile.all;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a statement does, as far as the names of the methods that it calls can tell. A name that is
 * not listed here may do anything, so a new call in a solution gets every mutant.
 */
final class Statements {
  /** They have no effect, and do not fail on the values that they are given. */
  private static final String READS =
      "key|value|topic|partitions?|offset|headers|records|count|id|account|cents|type|traceId"
          + "|get\\(.*|getOrDefault|getBytes|getMessage|getCause|size|isEmpty|contains|of|copyOf"
          + "|toString|toMillis|of(Millis|Seconds)|multipliedBy|min|max|nanoTime"
          + "|firstName|lastName|dateOfBirth|work|assignment";

  /** They have an effect, but fail only if they are misused. */
  private static final String SAFE_WRITES =
      "put|add|remove|removeFirst|clear|print(ln|f)?|report|ifPresent|compareAndSet|complete\\w*|sleep"
          + "|start|setUncaughtExceptionHandler|subscribe|assign|seek\\w*|pause|resume|wakeup"
          + "|commitAsync";

  private static final Pattern READ = Pattern.compile("(" + READS + ")(\\(.*)?");
  private static final Pattern SAFE =
      Pattern.compile("(" + READS + "|" + SAFE_WRITES + ")(\\(.*)?");
  private static final Pattern COMMIT =
      Pattern.compile("commit([A-Z]\\w*)?|sendOffsetsToTransaction");

  private static final Pattern CLIENT = Pattern.compile("\\b(consumer|producer)\\b");

  private Statements() {}

  static String nameOf(MethodInvocationTree call) {
    return call.getMethodSelect() instanceof MemberSelectTree select
        ? select.getIdentifier().toString()
        : call.getMethodSelect().toString();
  }

  /** The call that is the whole of this statement. */
  static Optional<MethodInvocationTree> callOf(Tree statement) {
    return statement instanceof ExpressionStatementTree expression
            && expression.getExpression() instanceof MethodInvocationTree call
        ? Optional.of(call)
        : Optional.empty();
  }

  static boolean isSetting(Tree statement) {
    return callOf(statement).filter(Statements::sets).isPresent();
  }

  static boolean sets(MethodInvocationTree call) {
    return call.getArguments().size() == 2
        && call.getArguments().get(0).toString().matches(".*_CONFIG|\"[a-z]+(\\.[a-z]+)+\"");
  }

  static boolean canFail(Tree statement) {
    return !isSetting(statement)
        && !isBuilder(statement)
        && calls(statement).anyMatch(SAFE.asMatchPredicate().negate());
  }

  /** A long chain of calls that uses no Kafka client, such as one that describes a topology. */
  private static boolean isBuilder(Tree statement) {
    Tree link = all(MethodInvocationTree.class, statement).stream().findFirst().orElse(null);
    int length = 0;
    while (link instanceof MethodInvocationTree call
        && call.getMethodSelect() instanceof MemberSelectTree select) {
      link = select.getExpression();
      length++;
    }
    return length >= 3 && !CLIENT.matcher(statement.toString()).find();
  }

  static boolean isDeclarationWithNoEffect(Tree statement) {
    return statement instanceof VariableTree && calls(statement).allMatch(READ.asMatchPredicate());
  }

  static boolean commits(MethodInvocationTree call) {
    return COMMIT.matcher(nameOf(call)).matches();
  }

  /** A commit, with any guard or handling of its result that belongs to it. */
  static boolean isCommit(Tree statement) {
    return switch (statement) {
      case IfTree guard -> guard.getElseStatement() == null && isCommit(guard.getThenStatement());
      case TryTree attempt -> isCommit(attempt.getBlock());
      case BlockTree block ->
          !block.getStatements().isEmpty() && isCommit(block.getStatements().get(0));
      case EnhancedForLoopTree results ->
          all(MethodInvocationTree.class, results.getExpression()).stream()
              .anyMatch(Statements::commits);
      default -> callOf(statement).filter(Statements::commits).isPresent();
    };
  }

  /**
   * Each is a name, and a bracket if there are arguments: that tells Map.get from Future.get. The
   * statements in a lambda's block are mutated on their own, and so do not count here.
   */
  private static Stream<String> calls(Tree tree) {
    List<MethodInvocationTree> calls = all(MethodInvocationTree.class, tree);
    all(BlockTree.class, tree)
        .forEach(block -> calls.removeAll(all(MethodInvocationTree.class, block)));
    calls.removeIf(call ->
        nameOf(call).equals("forEach") && !(call.getArguments().get(0) instanceof IdentifierTree));
    return Stream.concat(
        calls.stream().map(call -> nameOf(call) + (call.getArguments().isEmpty() ? "" : "(")),
        all(MemberReferenceTree.class, tree).stream().map(reference -> reference.getName() + "("));
  }
}
