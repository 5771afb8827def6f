package workshop.parallelprocessing.soak;

import workshop.checks.soak.OrderedCalls;

public final class SoakWorkload extends OrderedCalls {}
