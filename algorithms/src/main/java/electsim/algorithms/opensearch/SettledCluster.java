package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.AdoptionLag;
import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.StableStart;
import electsim.core.model.Rng;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Constructs a stable start: one leader holds every vote, and all have applied its last state. */
final class SettledCluster {
  private static final Stamp STAMP = new Stamp(1, 1);

  private SettledCluster() {}

  /** Makes a node as the first election, and the choice of voters after it, would have left it. */
  static Coordinator node(Context context, CoordinationProtocol protocol, StableStart start) {
    Members members =
        Members.of(
            IntStream.of(protocol.cluster().membership().members())
                .mapToObj(
                    address -> {
                      long id = Rng.derive(start.sharedSeed(), address);
                      return new Peer(address, protocol.isEligible(address), id, id);
                    })
                .toList());
    Peer leader = Objects.requireNonNull(members.at(start.leader()));
    Set<Voter> all = members.eligible().stream().map(Voter::of).collect(Collectors.toSet());
    VotingConfiguration voters =
        VotingConfiguration.of(all.stream())
            .improved(
                Voter.of(leader), all, Set.of(), protocol.config(start.leader()).autoShrink());
    ClusterState state = new ClusterState(STAMP, members, Voting.by(voters), Log.EMPTY);

    Coordinator node =
        new Coordinator(context, protocol, Rng.derive(start.sharedSeed(), context.id()));
    node.store.preload(state);
    node.reportMembership();
    node.transport.establish(start, members);
    node.health.start(context.random().nextDouble());
    if (leader.equals(node.self)) {
      Tally votes = new Tally(node);
      members.forEach(member -> votes.add(member, STAMP));
      votes.winsNow();
      node.becomeLeader(votes).followers.watch(members);
      context.report().ready();
    } else {
      node.becomeFollower(leader)
          .start(
              AdoptionLag.phaseNanos(
                  context, node.cluster, leader, node.config.leaderCheck().intervalNanos()));
    }
    node.applier.adopt(state);
    return node;
  }
}
