package electsim.core.engine.fault;

import electsim.core.engine.host.Machine;
import electsim.core.engine.host.World;
import electsim.core.engine.network.LinkFault;
import electsim.core.model.Effect;
import electsim.core.model.Target;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence of a fault, aimed at particular nodes.
 *
 * @param nodes the indexes of the nodes that it names
 * @param description such as "crash 3" or "partition 1 2 | 3 4 5"
 * @param release ends it on one machine; null for a fault of the network, which ends as a whole
 */
record Occurrence(
    BitSet nodes,
    String description,
    Runnable begin,
    Runnable end,
    @Nullable Consumer<Machine> release) {
  private static final int MAX_NAMED = 12;

  /** Aims an effect at the cluster as it is now. Gives null if there is nothing to hit. */
  static @Nullable Occurrence aim(World world, Effect effect, boolean permanent) {
    boolean hitsLinks = !(effect instanceof Effect.Stop || effect instanceof Effect.SlowDisk);
    TargetPicker picker = new TargetPicker(world, effect.targets(), hitsLinks);
    if (effect instanceof Effect.Partition partition) {
      return partition(world, partition, picker);
    }
    if (effect instanceof Effect.Cut cut) {
      return cut(world, cut, picker.pick(cut.from()), picker.pick(cut.to()));
    }
    BitSet nodes = picker.pick(effect.targets());
    if (nodes.isEmpty()) {
      return null;
    }
    String description = effect.type() + " " + names(world, nodes);
    if (effect instanceof Effect.SlowNetwork slow) {
      LinkFault.Links links = (from, to) -> nodes.get(from) || nodes.get(to);
      return onLinks(world, nodes, description, new LinkFault(links, slow.loss(), slow.latency()));
    }
    if (effect instanceof Effect.SlowDisk slow) {
      return onMachines(
          world,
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
        world,
        nodes,
        description,
        permanent || how != Effect.How.PAUSE,
        machine -> machine.beginStop(how),
        machine -> machine.endStop(how));
  }

  /** The part of a fault of machines that holds some of them. */
  Occurrence on(World world, String type, BitSet some) {
    String part = type + " " + names(world, some);
    return onMachines(world, some, part, false, machine -> {}, Objects.requireNonNull(release));
  }

  private static @Nullable Occurrence partition(
      World world, Effect.Partition partition, TargetPicker picker) {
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
    String sides = groups.stream().map(g -> names(world, g)).collect(Collectors.joining(" | "));
    LinkFault fault = new LinkFault((from, to) -> groupOf[from] != groupOf[to], 1, null);
    return onLinks(world, named, "partition " + sides, fault);
  }

  private static @Nullable Occurrence cut(World world, Effect.Cut cut, BitSet from, BitSet to) {
    BitSet both = (BitSet) from.clone();
    both.or(to);
    if (from.isEmpty() || to.isEmpty() || both.cardinality() < 2) {
      return null;
    }
    LinkFault.Links links =
        (a, b) -> (from.get(a) && to.get(b)) || (!cut.oneWay() && from.get(b) && to.get(a));
    String between = names(world, from) + (cut.oneWay() ? " -> " : " <-> ") + names(world, to);
    return onLinks(
        world,
        both,
        "cut " + between,
        new LinkFault(links, cut.loss(), null, cut.scope() == Effect.Cut.Scope.MESSAGES));
  }

  private static Occurrence onLinks(
      World world, BitSet nodes, String description, LinkFault fault) {
    return new Occurrence(
        nodes,
        description,
        () -> {
          world.wire.add(fault);
          world.observer.linksChanged();
        },
        () -> {
          world.wire.remove(fault);
          world.observer.linksChanged();
        },
        null);
  }

  private static Occurrence onMachines(
      World world,
      BitSet nodes,
      String description,
      boolean isStop,
      Consumer<Machine> begin,
      Consumer<Machine> end) {
    Consumer<Machine> excuse = machine -> world.observer.stopped(machine.index);
    return new Occurrence(
        nodes,
        description,
        () -> forEach(world, nodes, isStop ? excuse.andThen(begin) : begin),
        () -> forEach(world, nodes, end),
        end);
  }

  private static void forEach(World world, BitSet nodes, Consumer<Machine> action) {
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      action.accept(world.machines[node]);
    }
  }

  private static String names(World world, BitSet nodes) {
    if (nodes.cardinality() > MAX_NAMED) {
      return "(" + nodes.cardinality() + " nodes)";
    }
    StringJoiner ids = new StringJoiner(" ");
    forEach(world, nodes, machine -> ids.add(Integer.toString(machine.id)));
    return ids.toString();
  }
}
