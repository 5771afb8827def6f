package workshop.checks.mutants;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import java.util.Optional;

/**
 * The text of a loop, cut around its body. A call to {@code forEach} is rewritten as a {@code for}
 * statement, so that it can be left early too.
 */
record Loop(String head, String body, String tail, boolean overElements) {
  static Optional<Loop> of(JavaFile file, Tree statement) {
    return switch (statement) {
      case EnhancedForLoopTree loop -> Optional.of(around(file, loop, loop.getStatement()));
      case ForLoopTree loop -> Optional.of(around(file, loop, loop.getStatement()));
      case WhileLoopTree loop -> Optional.of(around(file, loop, loop.getStatement()));
      case DoWhileLoopTree loop -> Optional.of(around(file, loop, loop.getStatement()));
      default -> Statements.callOf(statement).flatMap(call -> ofForEach(file, call));
    };
  }

  private static Loop around(JavaFile file, Tree loop, Tree body) {
    return new Loop(
        file.text().substring(file.start(loop), file.start(body)),
        file.textOf(body),
        file.text().substring(file.end(body), file.end(loop)),
        loop instanceof EnhancedForLoopTree);
  }

  private static Optional<Loop> ofForEach(JavaFile file, MethodInvocationTree call) {
    if (!(call.getMethodSelect() instanceof MemberSelectTree select)
        || !select.getIdentifier().contentEquals("forEach")) {
      return Optional.empty();
    }
    Tree action = call.getArguments().get(0);
    boolean isMap =
        action instanceof LambdaExpressionTree lambda && lambda.getParameters().size() == 2;
    String elements = file.textOf(select.getExpression()) + (isMap ? ".entrySet()" : "");
    String one = isMap ? "singletonMap(each$.getKey(), each$.getValue())" : "singleton(each$)";
    return Optional.of(
        new Loop(
            "for (var each$ : " + elements + ") ",
            "java.util.Collections." + one + ".forEach(" + file.textOf(action) + ");",
            "",
            true));
  }

  String startingEachPassWith(String statement) {
    return head + "{ " + statement + " " + body + " }" + tail;
  }

  /** The "if" keeps the statement reachable, for the compiler, whatever the body ends with. */
  String endingEachPassWith(String statement) {
    return head + "{ if (true) { " + body + " } " + statement + " }" + tail;
  }
}
