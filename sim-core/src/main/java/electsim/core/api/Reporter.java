package electsim.core.api;

/**
 * How a node tells electsim's observer what it believes. Every figure is made from these reports,
 * and they lapse when the process dies.
 *
 * <p>In a typical election a node calls {@link #stand}, then {@link #win}, and {@link #ready} once
 * it may take writes. Every other node calls {@link #follow}. The outage ends when the winner is
 * ready and a quorum follows it.
 */
public interface Reporter {
  /** The term to report in a protocol that has none, or does not know it yet. */
  long NO_TERM = 0;

  /** It thinks that there is no leader, and so follows none and claims no office. */
  void suspect();

  /**
   * It stands for election, which also means {@link #suspect}.
   *
   * @param round the term or election round; where nodes share no such number, count from 1 in each
   *     search for a leader. A pre-vote is not a round.
   */
  void stand(long round);

  /**
   * It has won, claims office and follows itself. It is a violation if two nodes win the same term,
   * unless that is {@link #NO_TERM}.
   */
  void win(long term);

  /**
   * As {@link #win}, for a winner that has yet to apply its own election. It does not count towards
   * {@code agreedMs} until it reports that it follows itself.
   */
  void winPending(long term);

  /** The winner has done what its protocol requires before it takes writes. */
  void ready();

  /**
   * It has chosen a leader and is getting in step with it, but does not follow it yet. That shows
   * in traces until its next report, and changes no figure.
   */
  void join();

  /** It follows the leader that won {@code term}. Following another node gives up any office. */
  void follow(int leader, long term);

  /** It follows nobody and claims no office, without suspecting anything itself. */
  void unfollow();

  /**
   * It holds this membership now. Report it at boot and at each change. A leader is judged by its
   * own membership: it serves while a quorum of those voters backs it, and only those members need
   * agree on it. Until a process reports one, it is taken to hold {@link Cluster#membership}, with
   * {@link Protocol#quorum}.
   */
  void membership(Membership membership);
}
