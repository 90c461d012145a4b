package electsim.core.engine.procedure;

import electsim.core.api.Membership;
import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.model.AdminRequest;
import electsim.core.model.Step;
import electsim.core.model.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Who belongs to the cluster in the operator's eyes, and whose turn it is. That is more than the
 * leader's membership, since some systems drop a node from theirs while it is down.
 */
final class Roster {
  static final String NO_LEADER = "there is no leader";

  private final World world;

  /** The first members and those that the operator has brought in, less those removed. */
  private final BitSet expected = new BitSet();

  /** The node that last led when the operator stopped it. */
  private @Nullable Machine stoppedLeader;

  private @Nullable Membership knownToClients;

  Roster(World world) {
    this.world = world;
    for (Machine machine : world.machines) {
      expected.set(machine.index, !machine.member.spare());
    }
  }

  boolean isMember(Machine machine) {
    return expected.get(machine.index) || world.observer.membership().contains(machine.id);
  }

  @Nullable Machine leader() {
    int index = world.observer.leaderIndex();
    return index < 0 ? null : world.machines[index];
  }

  void onStopping(Machine machine) {
    if (leads(machine)) {
      stoppedLeader = machine;
    }
  }

  void onStarted(Machine machine) {
    if (world.protocol.joinsByStarting() && machine.member.spare()) {
      setExpected(machine, true);
    }
  }

  void onGranted(AdminRequest request) {
    if (request.kind() != AdminRequest.Kind.TRANSFER) {
      setExpected(world.machine(request.target()), request.kind() != AdminRequest.Kind.REMOVE);
    }
  }

  private void setExpected(Machine machine, boolean member) {
    expected.set(machine.index, member);
    world.clients.onMember(machine.index, isMember(machine));
  }

  /** Keeps the clients' list of servers up to date, as the operator would. */
  void updateClients() {
    if (!world.observer.membership().equals(knownToClients)) {
      knownToClients = world.observer.membership();
      for (Machine machine : world.machines) {
        world.clients.onMember(machine.index, isMember(machine));
      }
    }
  }

  /** A word that needs a leader to mean anything must wait for one. */
  @Nullable String obstacleToChoosing(Step step) {
    boolean needsLeader =
        !(step.action() instanceof Step.Start)
            && !Collections.disjoint(
                step.targets(),
                List.of(Target.Word.LEADER, Target.Word.FOLLOWER, Target.Word.FOLLOWERS));
    return needsLeader && leader() == null ? NO_LEADER : null;
  }

  /** The nodes that a step names as the cluster is now, by ascending id. */
  List<Machine> choose(Step step) {
    BitSet chosen = new BitSet();
    for (Target target : step.targets()) {
      List<Machine> named =
          Arrays.stream(world.machines)
              .filter(machine -> !chosen.get(machine.index))
              .filter(meaning(target, step.action()))
              .toList();
      boolean justOne = target == Target.Word.FOLLOWER || target == Target.Word.RANDOM;
      if (justOne && !named.isEmpty()) {
        named = List.of(world.random.procedure.pick(named));
      }
      named.forEach(machine -> chosen.set(machine.index));
    }
    return new ArrayList<>(chosen.stream().mapToObj(index -> world.machines[index]).toList());
  }

  private Predicate<Machine> meaning(Target target, Step.Action action) {
    if (target instanceof Target.Id node) {
      return machine -> machine.id == node.id();
    }
    boolean starts = action instanceof Step.Start;
    Predicate<Machine> eligible = machine -> isEligible(machine, action);
    if (target instanceof Target.Site site) {
      Predicate<Machine> newcomer = m -> starts && m.member.spare() && !m.process.isAlive();
      return eligible.or(newcomer).and(machine -> machine.member.site().equals(site.name()));
    }
    Machine leader = starts ? stoppedLeader : leader();
    Predicate<Machine> follows = m -> !m.equals(leader) && !isObserver(m);
    Predicate<Machine> isFit = machine -> starts || machine.isRunning();
    return switch ((Target.Word) target) {
      case LEADER -> eligible.and(machine -> machine.equals(leader));
      case FOLLOWER -> eligible.and(follows).and(isFit);
      case FOLLOWERS -> eligible.and(follows);
      case RANDOM -> eligible.and(isFit);
      case ALL, EACH -> eligible;
    };
  }

  /** Whether a word or a site can mean this node, in such a step. */
  private boolean isEligible(Machine machine, Step.Action action) {
    if (action instanceof Step.Request request && request.adds()) {
      return !isMember(machine);
    }
    return isMember(machine) && !(action instanceof Step.Start && machine.process.isAlive());
  }

  private boolean isObserver(Machine machine) {
    Membership present = world.observer.membership();
    return present.contains(machine.id) ? present.isObserver(machine.id) : !machine.member.voter();
  }

  /** Takes the first of a step's nodes out of the list. */
  Machine takeFirst(List<Machine> nodes, Step.Order order) {
    return order == Step.Order.LEADER_FIRST ? take(nodes, this::leads) : takeNext(nodes, order);
  }

  Machine takeNext(List<Machine> nodes, Step.Order order) {
    return switch (order) {
      case LEADER_LAST -> take(nodes, machine -> !leads(machine));
      case LEADER_FIRST, ID -> nodes.remove(0);
      case REVERSE_ID -> nodes.remove(nodes.size() - 1);
    };
  }

  private static Machine take(List<Machine> nodes, Predicate<Machine> preferred) {
    Machine taken = nodes.stream().filter(preferred).findFirst().orElse(nodes.get(0));
    nodes.remove(taken);
    return taken;
  }

  boolean leads(Machine machine) {
    return world.observer.leaderIndex() == machine.index;
  }
}
