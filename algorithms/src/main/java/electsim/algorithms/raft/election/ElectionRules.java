package electsim.algorithms.raft.election;

/**
 * The policies of an {@link Election}.
 *
 * @param preVote whether a node asks if it could win before it raises its term
 * @param filter which requests a voter turns away unconsidered
 * @param canvass whom a candidate asks, and what it does when refused
 */
public record ElectionRules(boolean preVote, VoteFilter filter, Canvass canvass) {
  public ElectionRules withFilter(VoteFilter other) {
    return new ElectionRules(preVote, other, canvass);
  }

  public ElectionRules withCanvass(Canvass other) {
    return new ElectionRules(preVote, filter, other);
  }
}
