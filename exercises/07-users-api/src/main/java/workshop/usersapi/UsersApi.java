package workshop.usersapi;

import org.apache.kafka.common.config.ConfigException;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.usersapi.given.HttpServer;
import workshop.usersapi.given.TopicWatcher;
import workshop.usersapi.given.UserRoutes;
import workshop.usersapi.given.UsersDb;

/** An HTTP cache of a compacted topic. Writes go to the topic, which alone fills the cache. */
public final class UsersApi {
  public static void main(String[] args) throws InterruptedException {
    // A cache that no longer follows its topic would serve old users forever, so the program ends.
    Thread.setDefaultUncaughtExceptionHandler(UsersApi::exit);
    Settings settings = Settings.load();
    String topic = settings.topic("kafka-exercise-user-data-topic");
    var db = new UsersDb();
    var watcher = new TopicWatcher(ClusterConnection.open(settings), topic, db);
    var reader = new UsersConsumerService(settings.clientProperties(), db);
    new Thread(() -> reader.follow(watcher.partitions()), "users-reader").start();
    var producer = new UsersProducer(settings.clientProperties(), topic);
    var server = new HttpServer(new UserRoutes(db, producer), db, watcher).start(settings);

    Runnable stop =
        () -> {
          System.out.println("Stopping.");
          server.stop();
          producer.close();
          reader.stop();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop, "stop"));
    watcher.watch();
  }

  private static void exit(Thread thread, Throwable failure) {
    if (failure instanceof SetupException || failure instanceof ConfigException) {
      String fix = failure instanceof ConfigException ? "\nCheck WORKSHOP_CLIENT_CONFIG." : "";
      System.err.println(failure.getMessage() + fix);
      System.exit(SetupException.EXIT_STATUS);
    }
    System.err.print("Exception in thread \"" + thread.getName() + "\" ");
    failure.printStackTrace();
    System.exit(1);
  }
}
