package electsim.algorithms.kraft;

import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.kraft.Rpc.AddRaftVoter;
import electsim.algorithms.kraft.Rpc.ApiVersions;
import electsim.algorithms.kraft.Rpc.ApiVersionsResponse;
import electsim.algorithms.kraft.Rpc.BeginQuorumEpoch;
import electsim.algorithms.kraft.Rpc.BeginQuorumEpochResponse;
import electsim.algorithms.kraft.Rpc.EndQuorumEpoch;
import electsim.algorithms.kraft.Rpc.EndQuorumEpochResponse;
import electsim.algorithms.kraft.Rpc.ErrorCode;
import electsim.algorithms.kraft.Rpc.Fetch;
import electsim.algorithms.kraft.Rpc.FetchResponse;
import electsim.algorithms.kraft.Rpc.RaftVoterResponse;
import electsim.algorithms.kraft.Rpc.Status;
import electsim.algorithms.kraft.Rpc.Vote;
import electsim.algorithms.kraft.Rpc.VoteResponse;
import electsim.core.api.AdminReply;
import electsim.core.api.Connection;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.model.AdminRequest;

/** Answers the requests that peers make of a node. */
final class RequestHandler implements Connection.Handler {
  /** A node that asks to join learns the outcome from the log, and asks again if it must. */
  private static final AdminReply UNHEARD =
      new AdminReply() {
        @Override
        public void done() {}

        @Override
        public void refuse(String reason) {}
      };

  private final KRaftNode node;
  private final Storage storage;

  RequestHandler(KRaftNode node) {
    this.node = node;
    this.storage = node.storage;
  }

  @Override
  public void onMessage(Connection connection, Message request) {
    if (request instanceof ApiVersions) {
      connection.send(new ApiVersionsResponse(storage.directory())); // It needs no raft thread.
    } else {
      node.thread.submit(() -> handle(connection, request));
    }
  }

  @Override
  public void onClose(Connection connection, Connection.End end) {}

  private void handle(Connection connection, Message request) {
    int from = connection.peer();
    if (request instanceof Fetch fetch) {
      onFetch(connection, fetch);
    } else if (request instanceof Vote vote) {
      node.respond(connection, onVote(from, vote));
    } else if (request instanceof BeginQuorumEpoch begin) {
      node.respond(connection, new BeginQuorumEpochResponse(onClaim(from, begin.epoch())));
    } else if (request instanceof EndQuorumEpoch end) {
      node.respond(connection, new EndQuorumEpochResponse(onResignation(from, end)));
    } else {
      AdminRequest.Kind kind =
          request instanceof AddRaftVoter ? AdminRequest.Kind.ADD_VOTER : AdminRequest.Kind.REMOVE;
      node.respond(connection, new RaftVoterResponse(onJoin(new AdminRequest(kind, from))));
    }
  }

  /** Unlike other requests, a fetch of a higher epoch teaches nothing. */
  private void onFetch(Connection connection, Fetch fetch) {
    if (fetch.epoch() < storage.epoch()) {
      refuseFetch(connection, ErrorCode.FENCED_LEADER_EPOCH);
    } else if (fetch.epoch() > storage.epoch()) {
      refuseFetch(connection, ErrorCode.UNKNOWN_LEADER_EPOCH);
    } else if (node.state() instanceof Leader leader) {
      leader.onFetch(connection, fetch);
    } else {
      refuseFetch(connection, ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }
  }

  private void refuseFetch(Connection connection, ErrorCode error) {
    node.respond(connection, FetchResponse.refusal(node.status(error)));
  }

  /** Granting a vote draws a new timeout. Granting a pre-vote changes nothing. */
  private VoteResponse onVote(int from, Vote vote) {
    node.spendElectionStep();
    if (vote.epoch() < storage.epoch()) {
      return new VoteResponse(node.status(ErrorCode.FENCED_LEADER_EPOCH), false);
    }
    node.learn(vote.epoch(), NOBODY);
    if (vote.voterDirectory() != storage.directory()) {
      return new VoteResponse(node.status(ErrorCode.INVALID_VOTER_KEY), false);
    }
    boolean granted = isUpToDate(vote) && node.state().grants(from, vote.preVote());
    if (granted && !vote.preVote() && storage.votedFor() == NOBODY) {
      node.voteFor(from);
    }
    return new VoteResponse(node.status(ErrorCode.NONE), granted);
  }

  private boolean isUpToDate(Vote vote) {
    Log log = storage.log();
    return vote.lastEpoch() != log.lastTerm()
        ? vote.lastEpoch() > log.lastTerm()
        : vote.endOffset() >= log.length();
  }

  /** Hearing from the leader that it already has does not restart a follower's timeout. */
  private Status onClaim(int leader, long epoch) {
    if (epoch < storage.epoch()) {
      return node.status(ErrorCode.FENCED_LEADER_EPOCH);
    }
    node.learn(epoch, leader);
    return node.status(ErrorCode.NONE);
  }

  /** Shortens a follower's timeout. It skips no pre-vote, and brings nobody up to date. */
  private Status onResignation(int leader, EndQuorumEpoch end) {
    Status status = onClaim(leader, end.epoch());
    if (status.error() == ErrorCode.NONE && node.state() instanceof Follower) {
      node.timer.start(node.config.successorDelayNanos(end.successors(), node.id));
    }
    return status;
  }

  private Status onJoin(AdminRequest request) {
    if (!(node.state() instanceof Leader leader)) {
      return node.status(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    }
    // The asker's log may be behind, and the voter that it would remove may by now be itself.
    if (request.kind() == AdminRequest.Kind.ADD_VOTER
        || leader.replica(request.target()).hasLostVote(storage.voters())) {
      leader.voterChanges.onRequest(request, UNHEARD);
    }
    return node.status(ErrorCode.NONE);
  }
}
