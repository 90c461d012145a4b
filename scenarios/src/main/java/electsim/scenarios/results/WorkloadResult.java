package electsim.scenarios.results;

/**
 * What clients saw.
 *
 * @param writesPerSecond acknowledged writes, over the trials
 */
public record WorkloadResult(Statistic writesPerSecond) {}
