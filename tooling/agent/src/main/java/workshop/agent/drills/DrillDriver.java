package workshop.agent.drills;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.Channel.Signal;

/** A JDBC driver in front of the real one. It makes each SQL statement and commit a step. */
public final class DrillDriver implements Driver {
  /** The real URL follows it. */
  public static final String PREFIX = "jdbc:drill:";

  static {
    try {
      DriverManager.registerDriver(new DrillDriver());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Session {
    private final Connection real;
    private final Connection shown;
    private String latestSql = "";

    Session(Connection real) {
      this.real = real;
      this.shown = (Connection) wrap(real, Connection.class, "");
    }

    private Object wrap(Object target, Class<?> type, String preparedSql) {
      return Proxy.newProxyInstance(
          DrillDriver.class.getClassLoader(),
          new Class<?>[] {type},
          (_, method, arguments) ->
              call(target, preparedSql, method, arguments == null ? new Object[0] : arguments));
    }

    private Object call(Object target, String preparedSql, Method method, Object[] arguments)
        throws Throwable {
      String name = method.getName();
      String sql = arguments.length > 0 && arguments[0] instanceof String text ? text : preparedSql;
      if (name.equals("getConnection")) {
        return shown;
      } else if (name.startsWith("execute")) {
        latestSql = sql;
        askToRun(sql, false);
      } else if ((name.equals("commit") || (name.equals("setAutoCommit") && (boolean) arguments[0]))
          && !real.getAutoCommit()) {
        askToRun(latestSql, true);
      }
      try {
        Object result = method.invoke(target, arguments);
        return result instanceof Statement ? wrap(result, method.getReturnType(), sql) : result;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }

    private void askToRun(String sql, boolean isCommit) throws SQLException {
      if (!HostMain.ask(Signal.RUNNING_SQL, List.of(sql, isCommit))) {
        if (isCommit) {
          real.rollback();
        }
        throw new SQLException("the drill made this statement fail", "40001");
      }
    }
  }

  @Override
  public @Nullable Connection connect(String url, Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    Connection real = DriverManager.getConnection(url.substring(PREFIX.length()), info);
    ProgramRun.closeAtTheEnd(real);
    return new Session(real).shown;
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
