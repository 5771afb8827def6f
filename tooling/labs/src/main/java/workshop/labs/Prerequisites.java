package workshop.labs;

import workshop.cluster.Postgres;
import workshop.labs.page.Page;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;

/** What a page needs besides Kafka. A lab that lacks it must stop before its first step. */
public final class Prerequisites {
  private static final String POSTGRES = "postgres";

  private Prerequisites() {}

  /** Looks for installed programs first, so that nothing is downloaded in vain. */
  public static void provide(Page page, Workspace workspace) {
    if (page.needs().contains(POSTGRES)) {
      var _ = Postgres.program("psql");
    }
    Downloads downloads = new Downloads(workspace, Fetching.ON_STANDARD_ERROR);
    page.needs().stream().filter(name -> !name.equals(POSTGRES)).forEach(downloads::folder);
  }
}
