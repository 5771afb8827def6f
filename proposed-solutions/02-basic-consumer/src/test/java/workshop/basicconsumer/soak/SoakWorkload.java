package workshop.basicconsumer.soak;

import workshop.checks.soak.PrintedMessages;

public final class SoakWorkload extends PrintedMessages {}
