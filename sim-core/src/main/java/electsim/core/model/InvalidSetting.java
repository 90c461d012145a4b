package electsim.core.model;

/** An impossible value. It names its key, so that a reader of files can point to the line. */
public final class InvalidSetting extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String key;
  private final String problem;

  /**
   * Describes the fault.
   *
   * @param key the key as a scenario spells it
   * @param problem what is wrong and how to fix it, as words that follow the key
   */
  public InvalidSetting(String key, String problem) {
    super(key + " " + problem);
    this.key = key;
    this.problem = problem;
  }

  /** Throws unless {@code condition} holds. */
  public static void require(boolean condition, String key, String problem) {
    if (!condition) {
      throw new InvalidSetting(key, problem);
    }
  }

  static void requireShare(double share, String key) {
    require(share >= 0 && share <= 1, key, "must be a share from 0 to 1, such as 0.05 for 5%");
  }

  public String key() {
    return key;
  }

  public String problem() {
    return problem;
  }
}
