package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.ApiVersions;
import electsim.algorithms.kraft.Rpc.ApiVersionsResponse;
import electsim.core.api.AdminReply;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Request;
import electsim.core.model.AdminRequest;
import org.jspecify.annotations.Nullable;

/**
 * A leader's changes to the members (KIP-853): one at a time, and none before it has committed a
 * record of its own epoch.
 */
final class VoterChanges {
  private record Pending(AdminRequest request, AdminReply reply) {}

  private final KRaftNode node;
  private final Leader leader;

  /** The change whose newcomer is being tried, or whose record is not committed yet. */
  private @Nullable Pending pending;

  VoterChanges(KRaftNode node, Leader leader) {
    this.node = node;
    this.leader = leader;
  }

  boolean isUncommitted() {
    return node.storage.voters().offset() > node.highWatermark();
  }

  void onRequest(AdminRequest asked, AdminReply reply) {
    // Any node that fetches is an observer to Kafka, so to promote one is to add it.
    AdminRequest request =
        asked.kind() == AdminRequest.Kind.PROMOTE
            ? new AdminRequest(AdminRequest.Kind.ADD_VOTER, asked.target())
            : asked;
    int target = request.target();
    VoterSet voters = node.storage.voters();
    Membership wanted = voters.membership().after(request);
    boolean addsVoter = request.kind() == AdminRequest.Kind.ADD_VOTER;
    if (!leader.isServing()) {
      reply.refuse("the leader has not established its high watermark");
    } else if (pending != null || isUncommitted()) {
      reply.refuse("the previous voter change is not committed");
    } else if (addsVoter && leader.replica(target).hasLostVote(voters)) {
      reply.refuse("DUPLICATE_VOTER: a voter with another directory has this id; remove it first");
    } else if (wanted.equals(voters.membership())) {
      reply.done();
    } else if (wanted.voters().length == 0) {
      reply.refuse("the last voter cannot be removed");
    } else if (!addsVoter) {
      pending = new Pending(request, reply);
      append(request, VoterSet.FIRST_DIRECTORY);
    } else if (node.channel(target).isReady()) {
      pending = new Pending(request, reply);
      node.channel(target).send(new ApiVersions());
    } else {
      reply.refuse("the new voter is not ready to receive requests");
    }
  }

  /** Takes the outcome of a request to a peer, which may be the newcomer: null for a failure. */
  void onApiVersions(int from, @Nullable ApiVersionsResponse response) {
    if (pending == null || pending.request().target() != from || isUncommitted()) {
      return;
    }
    Replica newcomer = leader.replica(from);
    if (response == null) {
      refusePending("the new voter does not answer; start it first");
    } else if (!newcomer.hasCaughtUp || newcomer.directory != response.directory()) {
      refusePending("the new voter is lagging behind");
    } else {
      append(pending.request(), newcomer.directory);
    }
  }

  private void append(AdminRequest request, long directory) {
    Log log = leader.controller.drainOnto(node.storage.log());
    Request record = node.storage.voters().recordFor(request, directory, log.length() + 1);
    leader.append(log.append(node.storage.epoch(), record));
  }

  void onHighWatermark() {
    Membership members = node.storage.voters().membership();
    if (pending != null && !isUncommitted() && members.after(pending.request()).equals(members)) {
      pending.reply().done();
      pending = null;
    }
  }

  void refusePending(String reason) {
    if (pending != null) {
      pending.reply().refuse(reason);
      pending = null;
    }
  }
}
