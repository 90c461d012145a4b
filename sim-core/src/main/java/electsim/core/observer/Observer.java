package electsim.core.observer;

import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Reporter;
import electsim.core.model.Member;
import electsim.core.result.Cause;
import electsim.core.result.Leadership;
import electsim.core.result.Outage;
import electsim.core.result.Violations;
import electsim.core.trace.Role;
import electsim.core.trace.TraceEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides who is serving, from the nodes' reports and the faults, and makes every figure from that.
 * It does nothing for an event that changes no belief. Nodes are given by their place in the setup.
 */
public final class Observer {
  private final WorldView world;
  private final Belief[] nodes;
  private final Offices offices = new Offices();
  private final Support support;
  private final Tally tally;
  private final Safety safety;
  private final OutageLog outages = new OutageLog();

  private final Membership first;

  /** That of the leader that served last. */
  private Membership membership;

  private boolean measuring;
  private boolean changed;
  private long electionMessagesAtChange;
  private Cause lastCause = OutageLog.NO_CAUSE;

  private int claims;
  private int serving;
  private boolean servingChanged;

  /** The leader that served last. */
  private @Nullable Office incumbent;

  /** Whether the incumbent has been stopped or cut off, so that an election is needed. */
  private boolean incumbentLost;

  private boolean handOverWanted;
  private boolean anyWasStopped;

  @SuppressWarnings("NullAway") // Beliefs keep the observer, and use it only once it is whole.
  public Observer(List<Member> members, Protocol protocol, WorldView world) {
    this.world = world;
    first = firstMembership(members, protocol.quorum());
    membership = first;
    nodes = new Belief[members.size()];
    for (int index = 0; index < nodes.length; index++) {
      nodes[index] = new Belief(this, index, members.get(index).id(), first);
    }
    support = new Support(nodes, protocol.commitsWithoutLeadersDisk(), world);
    tally = new Tally(nodes);
    safety = new Safety(world);
  }

  /** A majority needs no rule, and then equals what most nodes report, which is no news. */
  private static Membership firstMembership(List<Member> members, Quorum quorum) {
    Membership plain = Membership.of(members);
    return quorum.equals(Quorum.atLeast(plain.majority())) ? plain : plain.withQuorum(quorum);
  }

  public Reporter reporter(int node) {
    return nodes[node];
  }

  public void reset() {
    for (Belief node : nodes) {
      node.reset();
    }
    offices.clear();
    support.reset();
    safety.reset();
    outages.reset();
    measuring = false;
    lastCause = OutageLog.NO_CAUSE;
    serving = 0;
    servingChanged = false;
    incumbent = null;
    handOverWanted = false;
    anyWasStopped = false;
    membership = first;
  }

  /** It is time zero: nothing before now counts. */
  public void beginMeasuring() {
    measuring = true;
    tally.zero();
    safety.forgetViolations();
    for (Office office = offices.oldest; office != null; office = office.next) {
      office.electionMessagesAtWin = 0;
    }
    changed = true;
    electionMessagesAtChange = 0;
    update();
  }

  /** Gives the per-trial figures. An open outage is still timed, but no new one is. */
  public Leadership endMeasuring() {
    measuring = false;
    return tally.read(world.nowNanos());
  }

  /** Ends the trial, and gives its outages. */
  public List<Outage> outages() {
    return outages.finish();
  }

  public Violations violations() {
    if (serving == 1 && incumbent != null) {
      safety.leadersKeepWrites.onServing(incumbent.holder);
    }
    safety.oneLeaderServes.onEnd(world.nowNanos());
    return safety.found();
  }

  // What the engine tells the observer.

  public void started(int node, boolean syncs) {
    nodes[node].alive = true;
    nodes[node].stopped = false;
    setCondition(node, true, syncs);
  }

  /**
   * Says how far a node can work.
   *
   * @param awake whether its process is alive and not paused
   * @param syncs whether its disk completes syncs
   */
  public void setCondition(int node, boolean awake, boolean syncs) {
    Belief belief = nodes[node];
    belief.awake = awake;
    support.setRunning(belief, awake && syncs);
    recount(belief);
    if (belief.running && belief.suspects) {
      onSuspicion();
    }
  }

  /** A fault is stopping the node: more than a passing pause or stall. */
  public void stopped(int node) {
    nodes[node].stopped = true;
    anyWasStopped = true;
    checkIncumbent();
  }

  /** A node that was stopped runs on without a restart. */
  public void resumed(int node) {
    nodes[node].stopped = false;
  }

  public void died(int node) {
    nodes[node].alive = false;
    nodes[node].suspects = false;
    nodes[node].unfollow();
    nodes[node].forgetState();
    setCondition(node, false, false);
  }

  public void linksChanged() {
    for (Belief node : nodes) {
      recount(node);
    }
    checkIncumbent();
  }

  /** While an operator is asking the leader to go, no election is needless. */
  public void setHandOverWanted(boolean wanted) {
    handOverWanted = wanted;
  }

  /** Something is being done to the cluster. An outage that follows is put down to it. */
  public void disturbed(Cause cause) {
    lastCause = cause;
  }

  /** A client has been told that the last write of this log succeeded. */
  public void acknowledged(Log write) {
    safety.leadersKeepWrites.onAcknowledged(write);
    touch();
  }

  /** A node has applied the whole of this log. */
  public void applied(int node, Log committed) {
    nodes[node].applied = committed;
    safety.committedLogsAgree.onApplied(nodes[node], committed);
  }

  /** Has the next {@link #update} look again. */
  public void touch() {
    if (!changed) {
      changed = true;
      world.onNews();
      if (serving > 0) {
        electionMessagesAtChange = world.electionMessages(); // An outage may be about to begin.
      }
    }
  }

  /** Whether there is anything for {@link #update} to look at. */
  public boolean hasNews() {
    return changed;
  }

  /** Draws the conclusions from the last event, and tells whether it changed anything. */
  public boolean update() {
    if (!changed) {
      return false;
    }
    changed = false;
    // While nobody claims office, there is nothing to add to the news of the outage itself.
    if (offices.oldest != null || claims > 0 || !outages.isOpen()) {
      conclude();
    }
    return true;
  }

  // What the engine asks.

  public boolean hasOneLeader() {
    return serving == 1;
  }

  /** Whether one leader is serving, and every running member that can reach it follows it. */
  public boolean allAgree() {
    return serving == 1 && incumbent != null && support.allFollow(incumbent);
  }

  /** Whether the nodes that run and reach each other could elect a leader, or keep one. */
  public boolean couldServe() {
    return support.hasRunningQuorum(membership);
  }

  /** Whether the leader that served last has since been stopped or cut off. */
  public boolean isIncumbentLost() {
    return incumbentLost;
  }

  public long needlessElections() {
    return tally.needlessElections();
  }

  /** What an outage that began now would be put down to. */
  public Cause lastCause() {
    return lastCause;
  }

  /** The time so far in an outage or in split brain. */
  public long unavailableNanos() {
    return tally.unavailableNanos(world.nowNanos());
  }

  /** The present members: those of the leader that serves, or that served last. */
  public Membership membership() {
    return membership;
  }

  /** How many entries a node's process has applied. */
  public long appliedLength(int node) {
    return nodes[node].applied.length();
  }

  /** Whether a node runs, follows a serving leader, and has applied at least so many entries. */
  public boolean hasCaughtUp(int node, long entries) {
    Belief belief = nodes[node];
    return belief.running && belief.followsServingLeader() && belief.applied.length() >= entries;
  }

  /** Whether every figure of the last outage is known. */
  public boolean isOutageResolved() {
    return !outages.isOpen() && outages.awaitingAgreement() == null;
  }

  /** The node that the word "leader" means, or -1. */
  public int leaderIndex() {
    Office office = offices.foremost();
    return office == null ? -1 : office.holder.index;
  }

  public boolean claimsOffice(int node) {
    return nodes[node].office != null;
  }

  public Role role(int node) {
    return nodes[node].role();
  }

  /** The id of the leader that a node follows, or {@link Member#NOBODY}. */
  public int leaderOf(int node) {
    return nodes[node].leader;
  }

  // What the nodes report, through their beliefs.

  void onSuspicion() {
    outages.onSuspicion(world.nowNanos());
    touch();
  }

  void onRound(long round) {
    outages.onRound(round);
  }

  void onWin(Belief winner) {
    vacate(winner);
    long nowNanos = world.nowNanos();
    long rounds = outages.onWin(nowNanos, winner.round);
    winner.office = new Office(winner, winner.term, nowNanos, world.electionMessages(), rounds);
    offices.add(winner.office);
    tally.countWin(
        winner,
        incumbent != null
            && !incumbentLost
            && !handOverWanted
            && world.connected(winner.index, incumbent.holder.index));
    safety.oneWinnerPerTerm.onWin(winner);
    recountAround(winner);
  }

  void onMembership(Belief node) {
    recount(node);
    if (incumbent != null && incumbent.holder.index == node.index) {
      checkIncumbent();
    }
  }

  void onAllegiance(Belief node) {
    if (node.office != null && node.leader != node.id) {
      vacate(node);
      recountAround(node);
    } else {
      recount(node);
    }
  }

  private void vacate(Belief node) {
    Office office = node.office;
    if (office != null) {
      node.office = null;
      offices.remove(office);
      servingChanged |= office.serving;
      office.serving = false;
    }
  }

  private void recount(Belief node) {
    support.recount(node);
    node.timeLeaderless(world.nowNanos());
    touch();
  }

  /** Recounts a node whose claim has changed, and those that follow it. */
  private void recountAround(Belief claimant) {
    long nowNanos = world.nowNanos();
    for (Belief node : nodes) {
      if (node.id == claimant.id || node.leader == claimant.id) {
        support.recount(node);
        node.timeLeaderless(nowNanos);
      }
    }
    touch();
  }

  private void checkIncumbent() {
    if (incumbent != null && !incumbentLost) {
      incumbentLost = incumbent.holder.stopped || !support.reachesQuorum(incumbent.holder);
    }
  }

  private void conclude() {
    long nowNanos = world.nowNanos();
    serving = 0;
    claims = 0;
    for (Office office = offices.oldest; office != null; office = office.next) {
      claims++;
      if (outages.isOpen()) {
        office.agreedNanos =
            support.isAgreedOn(office) ? Math.min(office.agreedNanos, nowNanos) : Long.MAX_VALUE;
      }
      if (office.serving != support.canServe(office)) {
        toggle(office, nowNanos);
      }
      serving += office.serving ? 1 : 0;
    }
    if (servingChanged) {
      servingChanged = false;
      onServingChanged(nowNanos);
    }
    // Not only while it serves: a change of members may be just what costs it its quorum.
    if (incumbent != null && incumbent.equals(incumbent.holder.office)) {
      adopt(incumbent.holder.membership, nowNanos);
    }
    tally.setOffices(claims, serving, nowNanos);

    Office ender = outages.awaitingAgreement();
    if (ender != null && !ender.serving) {
      outages.onNoAgreement();
    } else if (ender != null && support.allFollow(ender)) {
      outages.onAgreement(Math.min(ender.agreedNanos, nowNanos));
    }
    if (serving == 0 && measuring && !outages.isOpen()) {
      outages.begin(nowNanos, support.anySuspects(), electionMessagesAtChange, lastCause);
    }
  }

  private void adopt(Membership present, long nowNanos) {
    if (world.isTraced() && !present.hasSameMembers(membership)) {
      world.trace(new TraceEvent.MembershipChanged(nowNanos, present));
    }
    membership = present;
  }

  private void toggle(Office office, long nowNanos) {
    servingChanged = true;
    office.serving = !office.serving;
    if (office.serving) {
      if (outages.isOpen()) {
        outages.end(nowNanos, office, office.hasServed);
      }
      office.hasServed = true;
      safety.leadersKeepWrites.onServing(office.holder);
    }
  }

  private void onServingChanged(long nowNanos) {
    safety.oneLeaderServes.onServingCount(serving, nowNanos);
    for (Belief node : nodes) {
      node.timeLeaderless(nowNanos);
    }
    Office foremost = offices.foremost();
    if (serving > 0 && foremost != null) {
      incumbent = foremost;
      incumbentLost = false;
      if (anyWasStopped) {
        checkIncumbent(); // It, or a node that it needs, may be on its way out already.
      }
      if (serving == 1) {
        safety.leadersKeepWrites.onServing(foremost.holder);
      }
    }
    if (world.isTraced()) {
      List<Integer> leaders =
          offices.stream().filter(o -> o.serving).map(o -> o.holder.id).toList();
      world.trace(new TraceEvent.ServingChanged(nowNanos, leaders));
    }
  }
}
