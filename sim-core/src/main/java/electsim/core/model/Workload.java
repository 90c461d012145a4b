package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

/** What clients ask of the cluster. */
public record Workload(double writesPerSecond) {
  public Workload {
    require(
        writesPerSecond > 0 && writesPerSecond <= 1e7,
        "writesPerSecond",
        "must be above 0 and at most 10,000,000");
  }

  /** Writes at a fixed rate. */
  public static Workload writes(double perSecond) {
    return new Workload(perSecond);
  }
}
