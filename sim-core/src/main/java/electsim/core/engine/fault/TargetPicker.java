package electsim.core.engine.fault;

import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.model.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves the targets of one occurrence of a fault to nodes, given by their indexes. */
final class TargetPicker {
  private final World world;
  private final int leader;
  private final boolean hitsLinks;

  private final List<Target> allTargets;

  /** What the fault has named so far, which a random word passes over; null until one asks. */
  private @Nullable BitSet named;

  /**
   * Prepares to pick.
   *
   * @param hitsLinks whether "all" and a site include nodes that are down, whose links still exist
   */
  TargetPicker(World world, List<Target> allTargets, boolean hitsLinks) {
    this.world = world;
    this.leader = world.observer.leaderIndex();
    this.hitsLinks = hitsLinks;
    this.allTargets = allTargets;
  }

  BitSet pick(List<Target> targets) {
    BitSet nodes = new BitSet();
    for (Target target : targets) {
      addTo(nodes, target);
    }
    return nodes;
  }

  private void addTo(BitSet nodes, Target target) {
    if (target instanceof Target.Id node) {
      nodes.set(world.machine(node.id()).index);
    } else if (target instanceof Target.Site site) {
      addEach(nodes, machine -> isEligible(machine) && machine.member.site().equals(site.name()));
    } else {
      switch ((Target.Word) target) {
        case LEADER -> addLeader(nodes);
        case FOLLOWER -> addOne(nodes, this::isFollower);
        case FOLLOWERS -> addEach(nodes, this::isFollower);
        case RANDOM -> addOne(nodes, Machine::isRunning);
        case ALL -> addEach(nodes, this::isEligible);
        case EACH -> throw new IllegalStateException("a setup gives every node its copy");
      }
    }
  }

  private void addLeader(BitSet nodes) {
    if (leader >= 0 && world.machines[leader].isRunning()) {
      nodes.set(leader);
    }
  }

  private boolean isEligible(Machine machine) {
    return hitsLinks || machine.isRunning();
  }

  private boolean isFollower(Machine machine) {
    boolean votes =
        world.setup.procedure().isEmpty()
            ? machine.member.voter()
            : world.observer.membership().isVoter(machine.id);
    return machine.isRunning() && votes && machine.index != leader;
  }

  private BitSet namedOutright() {
    BitSet nodes = new BitSet();
    for (Target target : allTargets) {
      if (target instanceof Target.Id || target == Target.Word.LEADER) {
        addTo(nodes, target);
      }
    }
    return nodes;
  }

  private void addEach(BitSet nodes, Predicate<Machine> wanted) {
    for (Machine machine : world.machines) {
      if (wanted.test(machine)) {
        nodes.set(machine.index);
      }
    }
  }

  private void addOne(BitSet nodes, Predicate<Machine> wanted) {
    if (named == null) {
      named = namedOutright();
    }
    List<Machine> choices = new ArrayList<>();
    for (Machine machine : world.machines) {
      if (wanted.test(machine) && !named.get(machine.index)) {
        choices.add(machine);
      }
    }
    int choice = world.random.faultTargets.nextInt(choices.size());
    if (!choices.isEmpty()) {
      nodes.set(choices.get(choice).index);
      named.set(choices.get(choice).index);
    }
  }
}
