package electsim.algorithms.raft.election;

import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import org.jspecify.annotations.Nullable;

/**
 * Turns away requests for votes and pre-votes before the paper's rules see them, so that not even
 * their term is adopted. It can delay an election, and cannot make one unsafe.
 */
@FunctionalInterface
public interface VoteFilter {
  /**
   * Why a request is turned away.
   *
   * @param answered whether the candidate gets a refusal, or only silence
   */
  record Rebuff(String reason, boolean answered) {}

  /** Null to let the request through. */
  @Nullable Rebuff screen(Election voter, int candidate, Candidacy request);
}
