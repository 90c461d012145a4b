package electsim.core.engine.procedure;

import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.observer.Observer;
import java.util.Arrays;

/**
 * Tells how many more voters could fail, whichever they were, and still leave a quorum. A voter
 * counts if it runs, reaches the leader, and has caught up since it last did not.
 */
final class Tolerance {
  /** Up to so many voters every set of failures is tried, since a rule may weigh them unequally. */
  private static final int MOST_SEARCHED = 12;

  // What a node must have applied to count again, where that is not a number of entries.
  private static final long NOTHING = -1;
  private static final long NOT_YET_KNOWN = Long.MAX_VALUE;

  private final World world;
  private final Observer observer;
  private final long[] owedEntries;
  private Membership lastMembership = Membership.NONE;
  private int[] lastSound = {};
  private int lastAnswer = -1;

  Tolerance(World world) {
    this.world = world;
    this.observer = world.observer;
    this.owedEntries = new long[world.machines.length];
    Arrays.setAll(owedEntries, i -> world.machines[i].member.spare() ? NOT_YET_KNOWN : NOTHING);
  }

  /** Gives -1 if there is no quorum as it is. It must be asked at every change. */
  int now() {
    Membership membership = observer.membership();
    int leader = observer.hasOneLeader() ? observer.leaderIndex() : -1;
    int[] sound =
        Arrays.stream(world.machines)
            .filter(machine -> isSound(machine, leader) && membership.isVoter(machine.id))
            .mapToInt(machine -> machine.id)
            .toArray();
    if (!Arrays.equals(sound, lastSound) || !membership.equals(lastMembership)) {
      lastSound = sound;
      lastMembership = membership;
      lastAnswer = fewestFatal(membership, sound, NodeSet.of(sound), 0) - 1;
    }
    return lastAnswer;
  }

  private boolean isSound(Machine machine, int leader) {
    int node = machine.index;
    if (!machine.isRunning() || (leader >= 0 && !world.connected(node, leader))) {
      owedEntries[node] = NOT_YET_KNOWN;
    } else if (owedEntries[node] != NOTHING && leader >= 0) {
      owedEntries[node] = Math.min(owedEntries[node], world.entriesToCatchUp());
      if (observer.hasCaughtUp(node, owedEntries[node])) {
        owedEntries[node] = NOTHING;
      }
    }
    return owedEntries[node] == NOTHING;
  }

  /** The fewest of {@code sound}, from that place on, whose loss leaves {@code left} no quorum. */
  static int fewestFatal(Membership membership, int[] sound, NodeSet left, int from) {
    if (!membership.isQuorum(left)) {
      return 0;
    }
    int fewest = sound.length;
    int end = sound.length <= MOST_SEARCHED ? sound.length : Math.min(sound.length, from + 1);
    for (int place = from; place < end; place++) {
      left.remove(sound[place]);
      fewest = Math.min(fewest, 1 + fewestFatal(membership, sound, left, place + 1));
      left.add(sound[place]);
    }
    return fewest;
  }
}
