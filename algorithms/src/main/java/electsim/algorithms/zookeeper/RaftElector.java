package electsim.algorithms.zookeeper;

import electsim.algorithms.raft.election.Election;
import electsim.algorithms.raft.election.ElectionMessage;
import electsim.algorithms.raft.election.ElectionMessage.RequestPreVote;
import electsim.algorithms.raft.election.ElectionRules;
import electsim.algorithms.raft.election.ElectionTimer;
import electsim.algorithms.raft.election.Patience;
import electsim.algorithms.raft.election.Patience.Wait;
import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Context;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Time;

/**
 * Puts Raft's {@link Election} above Zab. Failure detection stays Zab's, so there are no heartbeats
 * here, and the election timer runs only while the server has no leader. Votes are binding, so
 * there is no final wait, and the winner announces itself once its port is open, so no dial is
 * refused.
 */
final class RaftElector implements Elector, Election.Owner {
  /** A timeout that proves too short for the network or the disks grows by up to 64 times. */
  private static final int MAX_DOUBLINGS = 6;

  /** One server's settings. */
  record Policy(ElectionRules rules, Patience patience) {}

  /** The sender leads this term, and accepts learners. */
  record Announcement(long term) implements Message.Election {}

  /** Asks who leads. It comes from a server that cannot stand, such as an observer. */
  record Inquiry() implements Message.Election {}

  /** Tells a server that has no leader of a change of members, which it may have missed. */
  record Reconfigured(Configuration active) implements Message.Election {}

  private final Server server;
  private final Context context;
  private final Patience patience;
  private final Election election;
  private final Timer timeout;

  /** Whether the server has shut down its last role, and has yet to take another. */
  private boolean looking;

  /** Whether the election has named a leader while the last role was still shutting down. */
  private boolean leaderPending;

  private boolean portOpen;
  private int timeoutsInARow;

  RaftElector(Server server, Policy policy) {
    Store.Ballot ballot = server.store().ballot();
    this.server = server;
    this.context = server.context();
    this.patience = policy.patience();
    this.timeout = context.timer("election timeout", this::onTimeout);
    this.election =
        new Election(context, policy.rules(), new Timing(), this, ballot.term(), ballot.votedFor());
  }

  @Override
  public void boot() {
    looking = true;
    context.report().suspect();
    restartTimeout();
  }

  /** Takes the state that an election of this leader left behind. */
  void resume(int leader) {
    election.settle(leader);
    portOpen = leader == server.id();
  }

  @Override
  public void look(int lostLeader) {
    looking = true;
    timeoutsInARow = 0;
    if (leaderPending) {
      takeRole();
      return;
    }
    election.stepDown();
    timeout.start(
        server.draw(server.config().overheads().electionStart())
            + patience.nanos(Wait.NEXT_HEARTBEAT, election, context.random()));
  }

  /** The one that is named stands at once, as in Raft's transfer of leadership. */
  @Override
  public void appoint(int leader) {
    leaderPending |= election.leader() == leader;
    look(leader);
    if (looking && leader == server.id()) {
      election.takeOver();
    }
  }

  /** Votes that were counted by the old members say nothing of the new. */
  @Override
  public void onMembersChanged() {
    if (looking) {
      election.stepDown();
    }
  }

  private void onTimeout() {
    timeoutsInARow = Math.min(timeoutsInARow + 1, MAX_DOUBLINGS + 1);
    if (server.isVoter() && server.ensemble().hasWeight(server.id())) {
      election.campaign();
      return;
    }
    for (int voter : server.members().voters()) {
      send(voter, new Inquiry());
    }
    restartTimeout();
  }

  private void restartTimeout() {
    long nanos = patience.nanos(Wait.VOTES, election, context.random());
    timeout.start(Math.min(Time.LIMIT, nanos << Math.max(0, timeoutsInARow - 1)));
  }

  private void takeRole() {
    looking = false;
    leaderPending = false;
    timeout.cancel();
    if (election.leader() == server.id()) {
      server.lead();
    } else {
      server.follow(election.leader());
    }
  }

  @Override
  public void onPortOpen() {
    portOpen = true;
    Announcement announcement = new Announcement(election.term());
    for (int id : server.members().members()) {
      if (id != server.id()) {
        send(id, announcement);
      }
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    if (message instanceof Announcement announcement) {
      if (!election.follow(from, announcement.term())) {
        // Only a new term can bring this server back in, so the leader must hear of its own.
        send(from, new ElectionMessage.Vote(election.term(), false));
      }
      return;
    }
    if (message instanceof Reconfigured news && looking) {
      server.activate(news.active());
    }
    boolean leaderless = message instanceof RequestPreVote || message instanceof Inquiry;
    if (leaderless && server.view().active().isChange()) {
      send(from, new Reconfigured(server.view().active()));
    }
    election.onMessage(from, message);
    if (leaderless && portOpen && server.hasRole() && server.isVoter()) {
      send(from, new Announcement(election.term()));
    }
  }

  @Override
  public long term() {
    return election.term();
  }

  @Override
  public String describe() {
    return "LOOKING, " + election.describe();
  }

  @Override
  public Membership membership() {
    return server.members();
  }

  @Override
  public long lastLogTerm() {
    return server.store().currentEpoch();
  }

  @Override
  public long lastLogIndex() {
    return Zxid.of(server.store().log());
  }

  @Override
  public void store(long term, int votedFor) {
    server.store().cast(new Store.Ballot(term, votedFor));
  }

  @Override
  public void send(int to, Message message) {
    context.send(to, message);
  }

  @Override
  public void onWin() {
    takeRole();
  }

  @Override
  public void onFollow(int leader) {
    if (looking) {
      takeRole();
    } else {
      leaderPending = true;
    }
  }

  @Override
  public void onLeaderLost() {
    portOpen = false;
    leaderPending = false;
    server.leaveRole("a newer term has begun");
  }

  private final class Timing implements ElectionTimer {
    @Override
    public void onWin() {}

    @Override
    public void onLeaderHeard() {}

    @Override
    public void onVoteGranted() {
      if (looking) {
        restartTimeout();
      }
    }

    @Override
    public void onCampaign(boolean preVote) {
      restartTimeout();
    }

    @Override
    public void onBecomeFollower(Election.Role previous) {}

    /** A leader is alive for as long as Zab has not given it up. */
    @Override
    public boolean heardLeaderLately() {
      return server.hasRole();
    }
  }
}
