package electsim.experiments.check;

import static electsim.experiments.check.Timing.at;
import static electsim.experiments.check.Timing.leadingUnit;
import static electsim.experiments.check.Timing.length;
import static electsim.experiments.check.Timing.moved;
import static electsim.experiments.check.Timing.occurrences;

import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The lists of faults that are one step simpler than a given one, the boldest steps first. No step
 * can be undone by others, so shrinking ends.
 */
final class SimplerFaults {
  private SimplerFaults() {}

  static List<List<Fault>> of(List<Fault> faults) {
    List<List<Fault>> simpler = new ArrayList<>();
    if (faults.size() > 2) {
      faults.forEach(fault -> simpler.add(List.of(fault)));
    }
    simpler.addAll(withoutOne(faults));
    simpler.addAll(replacingOne(faults, SimplerFaults::fewerOccurrences));
    simpler.addAll(replacingOne(faults, SimplerFaults::plainerEffects));
    simpler.add(Timing.delayed(faults, -Timing.start(faults)));
    simpler.addAll(replacingOne(faults, SimplerFaults::plainerTimes));
    return simpler.stream().filter(other -> !other.equals(faults)).distinct().toList();
  }

  private static List<Fault> fewerOccurrences(Fault fault) {
    if (fault.every() == null) {
      return List.of();
    }
    long count = occurrences(fault);
    long everyNanos = fault.every().medianNanos();
    long lastNanos = (count - 1) * everyNanos;
    Fault once = Fault.of(fault.effect()).startingAt(at(fault)).lasting(length(fault));
    List<Fault> simpler = new ArrayList<>();
    simpler.add(once);
    simpler.add(once.lasting(lastNanos + length(fault)));
    simpler.add(once.startingAt(at(fault) + lastNanos));
    if (count > 2) {
      simpler.add(fault.recurring(everyNanos, at(fault) + (count + 1) / 2 * everyNanos));
      simpler.add(fault.recurring(everyNanos, at(fault) + lastNanos));
      simpler.add(fault.startingAt(at(fault) + everyNanos));
    }
    return simpler;
  }

  private static List<Fault> plainerEffects(Fault fault) {
    return plainer(fault.effect())
        .map(
            effect ->
                new Fault(effect, fault.at(), fault.length(), fault.every(), fault.untilNanos()))
        .toList();
  }

  private static Stream<Effect> plainer(Effect effect) {
    List<Effect> simpler = new ArrayList<>();
    if (effect instanceof Effect.Stop stop) {
      fewer(stop.targets()).forEach(fewer -> simpler.add(new Effect.Stop(stop.how(), fewer)));
      if (stop.how() == How.SHUTDOWN || stop.how() == How.CRASH) {
        simpler.add(new Effect.Stop(How.KILL, stop.targets()));
      }
    } else if (effect instanceof Effect.Partition partition) {
      List<List<Target>> groups = partition.groups();
      Stream.concat(
              groups.size() > 1 ? withoutOne(groups).stream() : Stream.empty(),
              replacingOne(groups, SimplerFaults::fewer).stream())
          .forEach(fewer -> simpler.add(new Effect.Partition(fewer)));
    } else if (effect instanceof Effect.Cut cut) {
      simpler.add(new Effect.Partition(List.of(cut.from())));
      simpler.add(new Effect.Partition(List.of(cut.to())));
      simpler.add(new Effect.Cut(cut.from(), cut.to(), 1, cut.scope()));
      simpler.add(new Effect.Cut(cut.from(), cut.to(), cut.loss(), Effect.Cut.Scope.BOTH_WAYS));
      fewer(cut.from())
          .forEach(from -> simpler.add(new Effect.Cut(from, cut.to(), cut.loss(), cut.scope())));
      fewer(cut.to())
          .forEach(to -> simpler.add(new Effect.Cut(cut.from(), to, cut.loss(), cut.scope())));
    } else if (effect instanceof Effect.SlowNetwork slow) {
      simpler.add(new Effect.SlowNetwork(slow.targets(), slow.latency(), 0));
      fewer(slow.targets())
          .forEach(
              fewer -> simpler.add(new Effect.SlowNetwork(fewer, slow.latency(), slow.loss())));
    } else if (effect instanceof Effect.SlowDisk slow) {
      simpler.add(new Effect.SlowDisk(slow.targets(), null));
      fewer(slow.targets()).forEach(fewer -> simpler.add(new Effect.SlowDisk(fewer, slow.fsync())));
    }
    return simpler.stream();
  }

  /** The leader alone, which reads the same in every trial, or the targets less one. */
  private static List<List<Target>> fewer(List<Target> targets) {
    List<List<Target>> simpler = new ArrayList<>();
    simpler.add(List.of(Target.Word.LEADER));
    if (targets.size() > 1) {
      simpler.addAll(withoutOne(targets));
    }
    return simpler;
  }

  private static List<Fault> plainerTimes(Fault fault) {
    List<Fault> simpler = new ArrayList<>();
    simpler.add(moved(fault, 0));
    for (long unit = leadingUnit(at(fault)); unit > 1; unit /= 10) {
      simpler.add(moved(fault, at(fault) / unit * unit));
    }
    long lengthNanos = length(fault);
    for (long unit = leadingUnit(lengthNanos); unit > 1; unit /= 10) {
      simpler.add(fault.lasting(lengthNanos / unit * unit));
      simpler.add(fault.lasting((lengthNanos + unit - 1) / unit * unit));
    }
    if (fault.every() != null) {
      long everyNanos = fault.every().medianNanos();
      for (long unit = leadingUnit(everyNanos); unit > 1; unit /= 10) {
        long roundNanos = everyNanos / unit * unit;
        simpler.add(fault.recurring(roundNanos, at(fault) + occurrences(fault) * roundNanos));
      }
    }
    return simpler;
  }

  private static <T> List<List<T>> withoutOne(List<T> items) {
    return IntStream.range(0, items.size())
        .mapToObj(
            index ->
                Stream.concat(items.stream().limit(index), items.stream().skip(index + 1L))
                    .toList())
        .toList();
  }

  private static <T> List<List<T>> replacingOne(List<T> items, Function<T, List<T>> replacements) {
    List<List<T>> lists = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      for (T replacement : replacements.apply(items.get(index))) {
        List<T> changed = new ArrayList<>(items);
        changed.set(index, replacement);
        lists.add(List.copyOf(changed));
      }
    }
    return lists;
  }
}
