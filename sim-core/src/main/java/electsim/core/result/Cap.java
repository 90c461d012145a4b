package electsim.core.result;

/**
 * A limit at which a trial stops early, so that no scenario can take time or memory without end.
 */
public enum Cap {
  EVENTS("the cap on events", "raise \"maxEvents\" to run further"),
  PACKETS(
      "the cap of 16 million packets under way",
      "it cannot be raised, so use fewer nodes, less load or faster hosts");

  private final String words;
  private final String remedy;

  Cap(String words, String remedy) {
    this.words = words;
    this.remedy = remedy;
  }

  /** Names the cap and what to do about it, as words that follow "stopped at". */
  public String advice() {
    return words + " (" + remedy + ")";
  }
}
