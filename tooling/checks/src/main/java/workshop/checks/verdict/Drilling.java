package workshop.checks.verdict;

/**
 * A check whose quick behaviours have passed, and whose drills are under way.
 *
 * @param quick the behaviours so far. They pass, but the exercise does not yet
 * @param total 0 until the first drill has shown which steps the program takes
 */
public record Drilling(Verdict quick, int done, int total) {}
