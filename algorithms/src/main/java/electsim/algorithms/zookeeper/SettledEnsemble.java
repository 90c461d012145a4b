package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.StableStart;
import electsim.core.model.Member;

/**
 * Constructs a server as it is long after an election, which saves booting the ensemble in every
 * trial. All that is invented for that stands here: the parts are only told to resume from it.
 */
final class SettledEnsemble {
  private static final long EPOCH = 1;
  private static final long ROUND = 1;

  // An ensemble in use has written in its epoch, if only to open a session. That makes every new
  // vote better than the one that elected the old leader.
  private static final Log LOG = Log.EMPTY.append(EPOCH, null);

  /** Holds a connection until its owner takes it over. */
  private static final Connection.Handler UNCLAIMED =
      new Connection.Handler() {
        @Override
        public void onMessage(Connection connection, Message message) {
          throw new IllegalStateException("nobody has taken this connection over");
        }

        @Override
        public void onClose(Connection connection, Connection.End end) {}
      };

  private final Store.Files files;
  private final Ensemble ensemble;

  SettledEnsemble(Ensemble ensemble) {
    this.ensemble = ensemble;
    long version = ensemble.hasReconfig() ? Zxid.of(EPOCH, 0) : 0;
    this.files =
        new Store.Files(
            LOG,
            EPOCH,
            EPOCH,
            new Store.Ballot(EPOCH, Member.NOBODY),
            View.of(new Configuration(version, ensemble.firstMembers())));
  }

  Server server(Context context, StableStart start) {
    context.disk(files).preload(files);
    Server server = new Server(context, ensemble);
    if (context.id() == ensemble.highestElectableBut(start.leader())) {
      server.lagOnce(server.config().overheads().youngServerLag());
    }
    server.sessions().openPort();
    if (ensemble.isStandalone(context.id())) {
      Standalone role = new Standalone(server);
      role.serve();
      server.play(role);
      return server;
    }
    elect(server, start);
    server.play(start.leader() == server.id() ? leader(server, start) : learner(server, start));
    return server;
  }

  /** An election leaves a connection between every pair but those of two observers. */
  private void elect(Server server, StableStart start) {
    if (server.elector() instanceof RaftElector raft) {
      raft.resume(start.leader());
    } else if (server.elector() instanceof FastLeaderElection election) {
      Notification outcome =
          new Notification(new Vote(start.leader(), 0, 0), ROUND, Notification.State.LOOKING);
      ElectionTransport transport = election.resume(outcome);
      election.onSynchronized(EPOCH);
      Membership members = ensemble.firstMembers();
      for (int peer : server.isVoter() ? members.members() : members.voters()) {
        if (peer != server.id()) {
          transport.resume(start.established(peer, ElectionTransport.PORT, transport), outcome);
        }
      }
    }
  }

  /** It pings at once, in either half of a tick. */
  private Role leader(Server server, StableStart start) {
    Leader leader = new Leader(server);
    for (int id : ensemble.firstMembers().members()) {
      if (id != server.id()) {
        leader
            .accept(start.established(id, Link.PORT, UNCLAIMED))
            .resume(ensemble.firstMembers().isObserver(id));
      }
    }
    leader.resume(EPOCH);
    leader.pinger().start(0, server.context().random().chance(0.5));
    return leader;
  }

  private static Role learner(Server server, StableStart start) {
    Learner learner = new Learner(server, start.leader());
    learner.resume(start.established(start.leader(), Link.PORT, UNCLAIMED), EPOCH);
    return learner;
  }
}
