package electsim.algorithms.raft.election;

import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import electsim.algorithms.raft.election.ElectionMessage.PreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestPreVote;
import electsim.algorithms.raft.election.ElectionMessage.RequestVote;
import electsim.algorithms.raft.election.ElectionMessage.Vote;
import electsim.core.api.Context;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in Raft's election: terms, votes and pre-votes (the paper's sections 5.1, 5.2 and
 * 5.4.1, and section 9.6 of the dissertation). It reports that it suspects and stands; its owner
 * makes the other reports.
 */
public final class Election {
  /** What a node is within its term. */
  public enum Role {
    FOLLOWER,
    PRE_CANDIDATE,
    CANDIDATE,
    LEADER
  }

  /** The node that an election belongs to. */
  public interface Owner {
    /** Who is asked for votes, and which of them are enough. */
    Membership membership();

    /** The major part of how up to date this node is. */
    long lastLogTerm();

    /** The minor part of how up to date this node is. */
    long lastLogIndex();

    /** Keeps the term and vote, which must be durable before anything sent later leaves. */
    void store(long term, int votedFor);

    void send(int to, Message message);

    /**
     * This node has won its term, and must tell the others, who then {@link Election#follow} it.
     */
    void onWin();

    /** This node has begun to follow a leader. */
    void onFollow(int leader);

    /** This node no longer follows the leader that it knew, or no longer leads. */
    void onLeaderLost();
  }

  private Context context;
  private ElectionRules rules;
  private ElectionTimer timer;
  private Owner owner;

  private long term;
  private int votedFor;
  private Role role = Role.FOLLOWER;
  private int leader = NOBODY;
  private int lastLeader = NOBODY;
  private @Nullable Campaign campaign;

  /** A follower with no leader, holding the term and vote from its disk. */
  public Election(
      Context context,
      ElectionRules rules,
      ElectionTimer timer,
      Owner owner,
      long term,
      int votedFor) {
    this.context = context;
    this.rules = rules;
    this.timer = timer;
    this.owner = owner;
    this.term = term;
    this.votedFor = votedFor;
  }

  /** Constructs a stable start under this leader. Neither the owner nor the timer is told. */
  public void settle(int settledLeader) {
    role = settledLeader == context.id() ? Role.LEADER : Role.FOLLOWER;
    leader = settledLeader;
    lastLeader = settledLeader;
  }

  /** Stands for election, by way of a pre-vote if the rules have one. */
  public void campaign() {
    if (rules.preVote()) {
      becomePreCandidate();
    } else {
      becomeCandidate(false);
    }
  }

  /** Stands at the leader's own request, which skips the pre-vote and overrides leases. */
  public void takeOver() {
    becomeCandidate(true);
  }

  /** Gives up the leader, the office or the campaign, and waits as a follower in the same term. */
  public void stepDown() {
    becomeFollower(term);
  }

  /** Hears from the winner of a term. False if that term is over, and nothing has changed. */
  public boolean follow(int sender, long senderTerm) {
    if (senderTerm < term) {
      return false;
    }
    if (senderTerm > term || role != Role.FOLLOWER) {
      becomeFollower(senderTerm);
    }
    if (leader != sender) {
      forgetLeader(); // Only an unsafe quorum lets a term have another.
      leader = sender;
      lastLeader = sender;
      owner.onFollow(sender);
    }
    timer.onLeaderHeard();
    return true;
  }

  /** Adopts a message's term if it is higher. True if the message is of what is now this term. */
  public boolean observe(long messageTerm) {
    if (messageTerm > term) {
      becomeFollower(messageTerm);
    }
    return messageTerm == term;
  }

  /** Handles an {@link ElectionMessage}. False for any other message. */
  public boolean onMessage(int from, Message message) {
    if (message instanceof RequestVote request) {
      onRequestVote(from, request);
    } else if (message instanceof Vote vote) {
      onVote(from, vote);
    } else if (message instanceof RequestPreVote request) {
      onRequestPreVote(from, request);
    } else if (message instanceof PreVote preVote) {
      onPreVote(from, preVote);
    } else {
      return false;
    }
    return true;
  }

  private void onRequestVote(int candidate, RequestVote request) {
    if (turnsAway(candidate, request)) {
      return;
    }
    observe(request.term());
    boolean granted = wouldVote(candidate, request);
    if (granted) {
      remember(term, candidate);
      timer.onVoteGranted();
    }
    owner.send(candidate, new Vote(term, granted));
  }

  /** Changes nothing, whatever the answer, so a node may say yes to several. */
  private void onRequestPreVote(int candidate, RequestPreVote request) {
    if (turnsAway(candidate, request)) {
      return;
    }
    boolean granted = wouldVote(candidate, request);
    owner.send(candidate, new PreVote(granted ? request.term() : term, granted));
  }

  /** One vote a term, and only for a log at least as up to date as this node's. */
  private boolean wouldVote(int candidate, Candidacy request) {
    long forTerm = request.term();
    String refusal;
    if (forTerm < term) {
      refusal = "its term is over";
    } else if (forTerm == term && votedFor != candidate && votedFor != NOBODY) {
      refusal = "already voted in this term";
    } else if (forTerm == term && votedFor != candidate && leader != NOBODY) {
      refusal = "this term has a leader";
    } else if (isBehind(request)) {
      refusal = "its log is behind";
    } else {
      return true;
    }
    note("refuses", candidate, refusal);
    return false;
  }

  private boolean isBehind(Candidacy request) {
    return request.lastLogTerm() == owner.lastLogTerm()
        ? request.lastLogIndex() < owner.lastLogIndex()
        : request.lastLogTerm() < owner.lastLogTerm();
  }

  private boolean turnsAway(int candidate, Candidacy request) {
    VoteFilter.Rebuff rebuff = rules.filter().screen(this, candidate, request);
    if (rebuff == null) {
      return false;
    }
    note(rebuff.answered() ? "refuses" : "ignores", candidate, rebuff.reason());
    if (rebuff.answered()) {
      owner.send(
          candidate,
          request instanceof RequestVote ? new Vote(term, false) : new PreVote(term, false));
    }
    return true;
  }

  private void onVote(int voter, Vote vote) {
    if (observe(vote.term()) && role == Role.CANDIDATE) {
      count(voter, vote.granted());
    }
  }

  private void onPreVote(int voter, PreVote preVote) {
    boolean current = preVote.granted() ? preVote.term() == term + 1 : observe(preVote.term());
    if (current && role == Role.PRE_CANDIDATE) {
      count(voter, preVote.granted());
    }
  }

  private void count(int voter, boolean granted) {
    if (campaign == null) {
      throw new IllegalStateException("a candidate has no campaign");
    }
    if (!campaign.count(voter, granted)) {
      return;
    }
    if (!granted) {
      rules.canvass().onRefusal(campaign);
    } else if (campaign.isWon()) {
      advance();
    }
  }

  private void advance() {
    if (role == Role.PRE_CANDIDATE) {
      becomeCandidate(false);
    } else {
      becomeLeader();
    }
  }

  private void becomeFollower(long newTerm) {
    Role previous = role;
    if (newTerm > term) {
      remember(newTerm, NOBODY);
    }
    enter(Role.FOLLOWER);
    timer.onBecomeFollower(previous);
  }

  private void becomePreCandidate() {
    timer.onCampaign(true);
    enter(Role.PRE_CANDIDATE);
    context.report().suspect();
    ask(new RequestPreVote(term + 1, owner.lastLogTerm(), owner.lastLogIndex()));
  }

  private void becomeCandidate(boolean handedOver) {
    timer.onCampaign(false);
    remember(term + 1, context.id());
    enter(Role.CANDIDATE);
    context.report().stand(term);
    ask(new RequestVote(term, owner.lastLogTerm(), owner.lastLogIndex(), handedOver));
  }

  private void becomeLeader() {
    enter(Role.LEADER);
    leader = context.id();
    lastLeader = leader;
    timer.onWin();
    owner.onWin();
  }

  private void enter(Role newRole) {
    role = newRole;
    if (campaign != null) {
      campaign.cancelSecondWave();
      campaign = null;
    }
    forgetLeader();
  }

  private void forgetLeader() {
    if (leader != NOBODY) {
      leader = NOBODY;
      owner.onLeaderLost();
    }
  }

  private void ask(Candidacy request) {
    campaign = new Campaign(context, this, owner, request);
    if (campaign.isWon()) {
      advance();
    } else {
      rules.canvass().begin(campaign);
    }
  }

  private void remember(long newTerm, int vote) {
    term = newTerm;
    votedFor = vote;
    owner.store(newTerm, vote);
  }

  private void note(String verb, int candidate, String reason) {
    if (context.isTraced()) {
      context.note(verb + " " + candidate + ": " + reason);
    }
  }

  public long term() {
    return term;
  }

  public Role role() {
    return role;
  }

  /** The leader of this term, which may be this node, or {@code NOBODY}. */
  public int leader() {
    return leader;
  }

  /** The last leader that this node knew, in any term since it started, or {@code NOBODY}. */
  public int lastLeader() {
    return lastLeader;
  }

  /** Whether this node leads, or has heard its leader so lately that a {@link Lease} holds. */
  public boolean hasLiveLeader() {
    return role == Role.LEADER || (leader != NOBODY && timer.heardLeaderLately());
  }

  public int id() {
    return context.id();
  }

  public Membership membership() {
    return owner.membership();
  }

  /** Whether at least half of the voters have refused the campaign that is under way. */
  public boolean isWidelyRefused() {
    return campaign != null && 2 * campaign.refusals() >= membership().voters().length;
  }

  /** The state in words, for traces. */
  public String describe() {
    String what =
        switch (role) {
          case LEADER -> "leader";
          case CANDIDATE -> "candidate";
          case PRE_CANDIDATE -> "pre-candidate";
          case FOLLOWER -> leader == NOBODY ? "follower" : "follower of " + leader;
        };
    boolean awaitsWinner = role == Role.FOLLOWER && leader == NOBODY && votedFor != NOBODY;
    return what + ", term " + term + (awaitsWinner ? ", voted for " + votedFor : "");
  }
}
