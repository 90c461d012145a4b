package electsim.core.api;

/**
 * How a node tells the observer what it believes. Every figure is made from these reports. They
 * lapse when the process dies.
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

  /** It has won, claims office and follows itself. No two nodes may win the same term. */
  void win(long term);

  /** As {@link #win}, but it does not count as agreeing until it reports following itself. */
  void winPending(long term);

  /** The winner is ready to serve. */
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
   * It holds this membership now. A leader is judged by its own: it serves while a quorum of that
   * backs it, and only members need agree on it. Until a process reports one, it is taken to hold
   * the first, with {@link Protocol#quorum}.
   */
  void membership(Membership membership);
}
