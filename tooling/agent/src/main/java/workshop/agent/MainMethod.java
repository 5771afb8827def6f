package workshop.agent;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** A program's entry point. As for java, it need not be static, nor take the arguments. */
public record MainMethod(Method method) {
  static MainMethod of(String className) throws ReflectiveOperationException {
    return of(Class.forName(className, false, MainMethod.class.getClassLoader()));
  }

  public static MainMethod of(Class<?> program) throws NoSuchMethodException {
    Method method;
    try {
      method = program.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException _) {
      method = program.getDeclaredMethod("main");
    }
    method.setAccessible(true);
    return new MainMethod(method);
  }

  String programPackage() {
    return method.getDeclaringClass().getPackageName();
  }

  /** What the program throws comes out as it is, not wrapped as by Method.invoke. */
  public void call(List<String> arguments) throws Throwable {
    try {
      Object program = null;
      if (!Modifier.isStatic(method.getModifiers())) {
        Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
        constructor.setAccessible(true);
        program = constructor.newInstance();
      }
      if (method.getParameterCount() == 0) {
        method.invoke(program);
      } else {
        method.invoke(program, (Object) arguments.toArray(String[]::new));
      }
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
