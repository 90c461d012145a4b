package electsim.algorithms.paxos;

import electsim.algorithms.raft.plain.Raft;
import electsim.algorithms.raft.plain.RaftTuning;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import java.util.List;
import java.util.Optional;

/** Multi-Paxos, with the timers of plain Raft so that the two can be compared. */
public final class Paxos implements Algorithm {
  @Override
  public String type() {
    return "paxos";
  }

  @Override
  public String summary() {
    return "Multi-Paxos: each term has one candidate, and votes carry the entries that it lacks";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(Raft.ELECTION_TIMEOUT, Raft.HEARTBEAT);
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new RaftTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new PaxosProtocol(cluster);
  }
}
