package electsim.core.result;

/** The ways in which a cluster can be unsafe, the gravest first. */
public enum Violation {
  /** Two leaders were serving at once. */
  SPLIT_BRAIN("splitBrain", "split brain"),
  /** They still were when the trial ended. */
  SPLIT_BRAIN_AT_END("splitBrainAtEnd", "split brain to the end"),
  /** Two nodes won the same term. */
  TWO_LEADERS_IN_TERM("twoLeadersInTerm", "two leaders in one term"),
  /** A serving leader lacked an acknowledged write. */
  LOST_WRITES("lostWrites", "lost writes"),
  /** Different entries were committed at one index, by two nodes or by one at two times. */
  DIVERGED_LOGS("divergedLogs", "diverged logs");

  private final String key;
  private final String words;

  Violation(String key, String words) {
    this.key = key;
    this.words = words;
  }

  /** Its name in results. */
  public String key() {
    return key;
  }

  /** Its name in a sentence. */
  public String words() {
    return words;
  }
}
