package workshop.dashboard;

import org.junit.jupiter.api.Tag;

@Tag("maintainers")
class FirefoxPageIT extends PageIT {
  @Override
  Browser newBrowser() {
    return Browser.firefox();
  }
}
