package workshop.deserialization.soak;

import workshop.checks.soak.PrintedUsers;

public final class SoakWorkload extends PrintedUsers {}
