package electsim.algorithms.zookeeper;

import static electsim.core.model.InvalidSetting.require;

import electsim.core.api.Cluster;
import electsim.core.api.NodeSet;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A hierarchical quorum: more than half of the weight in more than half of the groups. */
final class Groups implements Quorum {
  static final Setting<Integer> GROUP =
      Setting.integer("group", 1, "A voter's group in a hierarchical quorum. Default: all in one")
          .orZero()
          .withoutDefault();
  static final Setting<Integer> WEIGHT =
      Setting.integer("weight", 1, "A voter's weight in its group. One of weight 0 never leads")
          .orZero();

  private record Voter(int id, int weight) {}

  private final List<List<Voter>> groups;

  private Groups(List<List<Voter>> groups) {
    this.groups = groups;
  }

  /** The quorum that the settings ask for: groups, a size, or else a majority. */
  static Quorum quorumOf(Cluster cluster) {
    int[] voters = cluster.voters();
    long grouped =
        Arrays.stream(voters).filter(id -> cluster.settings(id).find(GROUP).isPresent()).count();
    if (grouped == 0 && Arrays.stream(voters).allMatch(id -> weightOf(cluster, id) == 1)) {
      return Quorum.atLeast(cluster.quorumSize(Quorum.SIZE));
    }
    require(
        grouped == 0 || grouped == voters.length,
        GROUP.name(),
        "is set for only some voters; put every voter in a group");
    require(
        cluster.settings().find(Quorum.SIZE).isEmpty(),
        Quorum.SIZE.name(),
        "cannot be combined with groups or weights; remove one or the other");
    // Leaving out voters of weight 0 also leaves out the groups that have no weight.
    Map<Integer, List<Voter>> groups = new TreeMap<>();
    for (int id : voters) {
      if (weightOf(cluster, id) > 0) {
        groups
            .computeIfAbsent(cluster.settings(id).find(GROUP).orElse(0), key -> new ArrayList<>())
            .add(new Voter(id, weightOf(cluster, id)));
      }
    }
    require(!groups.isEmpty(), WEIGHT.name(), "must be above zero for at least one voter");
    return new Groups(List.copyOf(groups.values()));
  }

  static int weightOf(Cluster cluster, int id) {
    return cluster.settings(id).get(WEIGHT);
  }

  @Override
  public boolean isMet(NodeSet voters) {
    int groupsWon = 0;
    for (List<Voter> group : groups) {
      long margin = 0;
      for (Voter voter : group) {
        margin += voters.contains(voter.id) ? voter.weight : -voter.weight;
      }
      groupsWon += margin > 0 ? 1 : 0;
    }
    return groupsWon > groups.size() / 2;
  }
}
