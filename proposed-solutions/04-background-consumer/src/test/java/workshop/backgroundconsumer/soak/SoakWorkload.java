package workshop.backgroundconsumer.soak;

import workshop.checks.soak.PrintedUsers;

public final class SoakWorkload extends PrintedUsers {}
