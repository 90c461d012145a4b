package electsim.core.model;

import electsim.core.model.Effect.How;
import java.util.ArrayList;
import java.util.List;

/** Draws fault schedules from every type of fault. All of the faults end. */
public final class RandomFaults {
  private static final int MAX_FAULTS = 6;

  private final List<Member> members;
  private final long scaleNanos;
  private final Rng rng;

  private RandomFaults(List<Member> members, long scaleNanos, Rng rng) {
    this.members = members;
    this.scaleNanos = scaleNanos;
    this.rng = rng;
  }

  /**
   * Draws a schedule.
   *
   * @param scaleNanos about how long the protocol takes to notice a silent leader
   */
  public static List<Fault> draw(List<Member> members, long scaleNanos, Rng rng) {
    RandomFaults source = new RandomFaults(members, scaleNanos, rng);
    List<Fault> faults = new ArrayList<>();
    long atNanos = 0;
    for (int left = 1 + rng.nextInt(MAX_FAULTS); left > 0; left--) {
      faults.add(source.fault(atNanos));
      atNanos += source.time();
    }
    return faults;
  }

  private Fault fault(long atNanos) {
    Fault once = Fault.of(effect()).startingAt(atNanos).lasting(time());
    if (rng.chance(0.8)) {
      return once;
    }
    long everyNanos = time();
    return once.recurring(everyNanos, atNanos + everyNanos * rng.between(2, 6));
  }

  private Effect effect() {
    return switch (rng.nextInt(10)) {
      case 0, 1, 2, 3 -> new Effect.Stop(rng.pick(List.of(How.values())), targets());
      case 4, 5 -> new Effect.Partition(List.of(targets()));
      case 6, 7 -> new Effect.Cut(targets(), targets(), rng.chance(0.7) ? 1 : 0.3, rng.chance(0.5));
      case 8 -> new Effect.SlowNetwork(targets(), delay(), rng.chance(0.5) ? 0 : 0.1);
      default -> new Effect.SlowDisk(targets(), rng.chance(0.5) ? null : delay());
    };
  }

  private List<Target> targets() {
    return switch (rng.nextInt(8)) {
      case 0, 1 -> List.of(Target.Word.LEADER);
      case 2 -> List.of(Target.Word.LEADER, Target.Word.FOLLOWER);
      case 3 -> List.of(rng.chance(0.5) ? Target.Word.FOLLOWERS : Target.Word.ALL);
      case 4, 5 -> ids(1);
      default -> ids(1 + rng.nextInt(members.size() / 2 + 1));
    };
  }

  private List<Target> ids(int count) {
    List<Member> shuffled = new ArrayList<>(members);
    rng.shuffle(shuffled);
    return shuffled.stream().limit(count).<Target>map(m -> new Target.Id(m.id())).toList();
  }

  private Distribution delay() {
    return Distribution.uniform(0, time() / 4);
  }

  /** Half of the times outlast detection. The others, short, fall inside elections. */
  private long time() {
    double octaves = rng.chance(0.5) ? 2 * rng.nextDouble() : -8 * rng.nextDouble();
    long micros = Math.round(scaleNanos * StrictMath.pow(2, octaves) / Time.MICROSECOND);
    return Math.max(1, micros) * Time.MICROSECOND;
  }
}
