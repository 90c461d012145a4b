package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An effect and when it applies.
 *
 * @param at when it first begins
 * @param length how long each occurrence lasts; null for ever
 * @param every from the start of one occurrence to the start of the next; null for just one
 * @param untilNanos no occurrence begins at or after this time
 */
public record Fault(
    Effect effect,
    Distribution at,
    @Nullable Distribution length,
    @Nullable Distribution every,
    long untilNanos) {
  public static final long FOR_EVER = Long.MAX_VALUE;

  public Fault {
    require(every == null || !every.isZero(), "every", "must be above zero");
  }

  /** The effect from time zero, for ever. */
  public static Fault of(Effect effect) {
    return new Fault(effect, Distribution.zero(), null, null, FOR_EVER);
  }

  public static Fault stop(Effect.How how, Target... targets) {
    return of(new Effect.Stop(how, List.of(targets)));
  }

  /** Parts the given nodes from all the others. */
  public static Fault isolate(Target... targets) {
    return of(new Effect.Partition(List.of(List.of(targets))));
  }

  public Fault startingAt(long nanos) {
    return new Fault(effect, Distribution.constant(nanos), length, every, untilNanos);
  }

  public Fault lasting(long nanos) {
    return new Fault(effect, at, Distribution.constant(nanos), every, untilNanos);
  }

  public Fault recurring(long everyNanos, long untilNanos) {
    return new Fault(effect, at, length, Distribution.constant(everyNanos), untilNanos);
  }

  /** A copy for every node if it names {@link Target.Word#EACH}, and otherwise just itself. */
  List<Fault> copiesFor(List<Member> members) {
    if (!effect.targets().contains(Target.Word.EACH)) {
      return List.of(this);
    }
    require(
        Collections.frequency(effect.targets(), Target.Word.EACH) == 1,
        "faults",
        "names \"each\" twice; it stands for one node at a time, so name it once");
    return members.stream()
        .map(member -> effect.retargeted(targets -> withNode(targets, member.id())))
        .map(aimed -> new Fault(aimed, at, length, every, untilNanos))
        .toList();
  }

  private static List<Target> withNode(List<Target> targets, int id) {
    return targets.stream().map(t -> t == Target.Word.EACH ? new Target.Id(id) : t).toList();
  }

  public boolean isPermanentStop() {
    return effect instanceof Effect.Stop && length == null;
  }

  public boolean recursForEver() {
    return every != null && untilNanos == FOR_EVER;
  }
}
