package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.AdminReply;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import electsim.core.api.Request;
import electsim.core.model.AdminRequest;
import electsim.core.model.AdminRequest.Kind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A leader's part in {@code reconfig}, after {@code PrepRequestProcessor}. A new configuration is a
 * write. From its proposal to its commit, every write needs a quorum of the old and of the new.
 */
final class Reconfig {
  /** ZooKeeper hands over only by removing its leader. */
  static final Set<Kind> REQUESTS =
      Set.of(Kind.ADD_VOTER, Kind.ADD_OBSERVER, Kind.PROMOTE, Kind.REMOVE);

  private static final int BYTES_PER_SERVER = 60;

  private final Server server;
  private final Leader leader;
  private @Nullable AdminReply waiting;

  Reconfig(Server server, Leader leader) {
    this.server = server;
    this.leader = leader;
  }

  /** A request that changes nothing is proposed all the same. */
  void onRequest(AdminRequest request, AdminReply reply) {
    Membership present = server.view().active().members();
    // To promote is to add as a participant, whatever the server was.
    Membership next =
        request.kind() == Kind.PROMOTE
            ? present.withVoter(request.target())
            : present.after(request);
    String refusal = refusal(next);
    if (refusal != null) {
      reply.refuse(refusal);
      return;
    }
    Log log = server.store().log();
    long counter = log.lastTerm() == leader.epoch() ? log.lengthInTerm() + 1 : 1;
    Configuration proposed = new Configuration(Zxid.of(leader.epoch(), counter), next);
    waiting = reply;
    server.see(proposed);
    leader.submit(Request.of(proposed, BYTES_PER_SERVER * next.members().length));
  }

  private @Nullable String refusal(Membership next) {
    if (server.view().isChanging()) {
      return "ReconfigInProgress: another reconfiguration is in progress";
    }
    if (!server.ensemble().decidesByMajority()) {
      return "BadArguments: an incremental reconfiguration needs a majority quorum";
    }
    if (next.voters().length == 0) {
      return "BadArguments: the new configuration must have a participant";
    }
    if (next.voters().length == 1 && server.config().standaloneEnabled()) {
      return "BadArguments: with standaloneEnabled, the new configuration must have two participants";
    }
    if (!next.isQuorum(leader.broadcast().inStep())) {
      return "NewConfigNoQuorum: no quorum of the new configuration is connected and up to date";
    }
    return null;
  }

  void onCommitted() {
    if (waiting != null) {
      waiting.done();
      waiting = null;
    }
  }

  /**
   * {@code getDesignatedLeader}: the leader stays if it is still a voter. Otherwise the lowest
   * voter that has acknowledged the change takes over, with no election.
   */
  static int designate(int leader, Membership next, NodeSet acks) {
    if (next.isVoter(leader)) {
      return leader;
    }
    for (int voter : next.voters()) {
      if (acks.contains(voter)) {
        return voter;
      }
    }
    throw new IllegalStateException("no voter has acknowledged a configuration that is committed");
  }
}
