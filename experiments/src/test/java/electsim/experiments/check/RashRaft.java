package electsim.experiments.check;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Operations;
import electsim.algorithms.raft.plain.CatchUpFirst;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import java.util.List;
import java.util.function.Predicate;

/** Raft, of type "planted", whose leaders begin a change of members on a condition too weak. */
record RashRaft(Predicate<Leader> mayBegin) implements Algorithm {
  @Override
  public String type() {
    return "planted";
  }

  @Override
  public String summary() {
    return "Raft that changes its members too soon";
  }

  @Override
  public List<Setting<?>> settings() {
    return Raft.SETTINGS;
  }

  @Override
  public Protocol configure(Cluster cluster) {
    Operations rash =
        new CatchUpFirst() {
          @Override
          public boolean mayBeginChange(Leader leader) {
            return mayBegin.test(leader);
          }
        };
    return Raft.protocol(cluster, own -> Raft.rules(own, Raft.patience(own)).withOperations(rash));
  }
}
