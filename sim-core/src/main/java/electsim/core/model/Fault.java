package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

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

  public boolean isPermanentStop() {
    return effect instanceof Effect.Stop && length == null;
  }

  public boolean recursForEver() {
    return every != null && untilNanos == FOR_EVER;
  }
}
