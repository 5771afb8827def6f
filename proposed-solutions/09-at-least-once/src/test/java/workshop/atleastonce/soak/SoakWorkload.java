package workshop.atleastonce.soak;

import workshop.checks.soak.BookedPayments;

public final class SoakWorkload extends BookedPayments {}
