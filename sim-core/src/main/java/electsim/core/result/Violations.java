package electsim.core.result;

/**
 * What went wrong in one trial.
 *
 * @param splitBrain two leaders were serving at once
 * @param splitBrainAtEnd they still were when the trial ended
 * @param twoLeadersInTerm two nodes won the same term
 * @param lostWrites a later leader lacked an acknowledged write
 */
public record Violations(
    boolean splitBrain, boolean splitBrainAtEnd, boolean twoLeadersInTerm, boolean lostWrites) {
  public boolean any() {
    return splitBrain || twoLeadersInTerm || lostWrites;
  }
}
