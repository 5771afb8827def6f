package workshop.agent;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;

/** A program's entry point. */
record MainMethod(Method method) {
  static MainMethod of(String className) throws ReflectiveOperationException {
    Class<?> program = Class.forName(className, false, MainMethod.class.getClassLoader());
    Method method = program.getDeclaredMethod("main", String[].class);
    method.setAccessible(true);
    return new MainMethod(method);
  }

  String programPackage() {
    return method.getDeclaringClass().getPackageName();
  }

  /** What the program throws comes out as it is, not wrapped as by Method.invoke. */
  void call(List<String> arguments) throws Throwable {
    MethodHandles.lookup()
        .unreflect(method)
        .asFixedArity()
        .invoke(arguments.toArray(String[]::new));
  }
}
