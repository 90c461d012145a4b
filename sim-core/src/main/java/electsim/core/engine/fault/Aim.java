package electsim.core.engine.fault;

import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.engine.network.LinkFault;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Target;
import electsim.core.result.Cause;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the occurrences of one fault. */
final class Aim {
  private static final int MAX_NAMED = 12;

  final Fault fault;
  private final World world;
  private final Effect effect;

  /** Most faults hit a single node, and each is hit again and again. */
  private final Map<Integer, Occurrence> onOneNode = new HashMap<>();

  Aim(World world, Fault fault) {
    this.fault = fault;
    this.world = world;
    this.effect = fault.effect();
  }

  /** Aims at the cluster as it is now. Gives null if there is nothing to hit. */
  @Nullable Occurrence take() {
    boolean hitsLinks = !(effect instanceof Effect.Stop || effect instanceof Effect.SlowDisk);
    TargetPicker picker = new TargetPicker(world, effect.targets(), hitsLinks);
    if (effect instanceof Effect.Partition partition) {
      return partition(partition, picker);
    }
    if (effect instanceof Effect.Cut cut) {
      return cut(cut, picker.pick(cut.from()), picker.pick(cut.to()));
    }
    BitSet nodes = picker.pick(effect.targets());
    int first = nodes.nextSetBit(0);
    if (first < 0) {
      return null;
    }
    return nodes.nextSetBit(first + 1) >= 0
        ? on(nodes)
        : onOneNode.computeIfAbsent(first, node -> on(nodes));
  }

  private Occurrence on(BitSet nodes) {
    boolean permanent = fault.length() == null;
    String description = effect.type() + " " + names(nodes);
    if (effect instanceof Effect.SlowNetwork slow) {
      LinkFault.Links links = (from, to) -> nodes.get(from) || nodes.get(to);
      return onLinks(nodes, description, new LinkFault(links, slow.loss(), slow.latency()));
    }
    if (effect instanceof Effect.SlowDisk slow) {
      return onMachines(
          nodes,
          description,
          permanent && slow.fsync() == null,
          machine -> {
            machine.storage.slowDown(slow.fsync());
            machine.reportCondition();
          },
          machine -> {
            machine.storage.recoverFrom(slow.fsync());
            machine.reportCondition();
          });
    }
    Effect.How how = ((Effect.Stop) effect).how();
    return onMachines(
        nodes,
        description,
        permanent || how != Effect.How.PAUSE,
        machine -> machine.beginStop(how),
        machine -> machine.endStop(how));
  }

  /** The part of a fault of machines that holds some of them. */
  Occurrence part(Occurrence whole, BitSet some) {
    String part = effect.type() + " " + names(some);
    return onMachines(some, part, false, machine -> {}, Objects.requireNonNull(whole.release()));
  }

  private @Nullable Occurrence partition(Effect.Partition partition, TargetPicker picker) {
    int[] groupOf = new int[world.machines.length];
    BitSet named = new BitSet();
    List<BitSet> groups = new ArrayList<>();
    for (List<Target> targets : partition.groups()) {
      // A node that two groups name stays in the first.
      BitSet group = picker.pick(targets);
      group.andNot(named);
      named.or(group);
      groups.add(group);
      group.stream().forEach(node -> groupOf[node] = groups.size());
    }
    BitSet rest = (BitSet) named.clone();
    rest.flip(0, groupOf.length);
    groups.add(rest);
    groups.removeIf(BitSet::isEmpty);
    if (groups.size() < 2) {
      return null;
    }
    String sides = groups.stream().map(g -> names(g)).collect(Collectors.joining(" | "));
    LinkFault broken = new LinkFault((from, to) -> groupOf[from] != groupOf[to], 1, null);
    return onLinks(named, "partition " + sides, broken);
  }

  private @Nullable Occurrence cut(Effect.Cut cut, BitSet from, BitSet to) {
    BitSet both = (BitSet) from.clone();
    both.or(to);
    if (from.isEmpty() || to.isEmpty() || both.cardinality() < 2) {
      return null;
    }
    LinkFault.Links links =
        (a, b) -> (from.get(a) && to.get(b)) || (!cut.oneWay() && from.get(b) && to.get(a));
    String between = names(from) + (cut.oneWay() ? " -> " : " <-> ") + names(to);
    return onLinks(
        both,
        "cut " + between,
        new LinkFault(links, cut.loss(), null, cut.scope() == Effect.Cut.Scope.MESSAGES));
  }

  private Occurrence onLinks(BitSet nodes, String description, LinkFault broken) {
    return new Occurrence(
        nodes,
        new Cause.ByFault(effect, description),
        () -> {
          world.wire.add(broken);
          world.observer.linksChanged();
        },
        () -> {
          world.wire.remove(broken);
          world.observer.linksChanged();
        },
        null);
  }

  private Occurrence onMachines(
      BitSet nodes,
      String description,
      boolean isStop,
      Consumer<Machine> begin,
      Consumer<Machine> end) {
    return new Occurrence(
        nodes,
        new Cause.ByFault(effect, description),
        () -> {
          for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            if (isStop) {
              world.observer.stopped(node);
            }
            begin.accept(world.machines[node]);
          }
        },
        () -> nodes.stream().forEach(node -> end.accept(world.machines[node])),
        end);
  }

  private String names(BitSet nodes) {
    if (nodes.cardinality() > MAX_NAMED) {
      return "(" + nodes.cardinality() + " nodes)";
    }
    return nodes.stream()
        .mapToObj(node -> "" + world.machines[node].id)
        .collect(Collectors.joining(" "));
  }
}
