package workshop.keysandordering.given;

import java.util.List;
import workshop.support.Service;
import workshop.support.Settings;

/** Where the events come from. */
public final class Bank {
  private static final String SAMPLE =
      """
      e1,ada,DE,opened,0,4bf92f
      e2,ravi,DE,opened,0,00f067
      e3,ada,DE,deposited,5000,a3ce92
      e4,zoe,FR,opened,0,9d0e0e
      e5,ravi,DE,deposited,120,-
      e6,ada,DE,withdrew,4200,b7ad6b
      e7,zoe,FR,deposited,900,71692f
      e8,ravi,DE,withdrew,100,c80319
      """;

  private Bank() {}

  /** Today's events, in the order in which they happened. */
  public static List<AccountEvent> events(Settings settings) {
    return Service.connect(settings, request -> SAMPLE)
        .call("events")
        .lines()
        .map(Bank::parse)
        .toList();
  }

  private static AccountEvent parse(String line) {
    String[] fields = line.split(",", -1);
    String traceId = fields[5].equals("-") ? null : fields[5];
    return new AccountEvent(
        fields[0], fields[1], fields[2], fields[3], Long.parseLong(fields[4]), traceId);
  }
}
