package electsim.core.model;

import electsim.core.model.Effect.How;
import electsim.core.model.Target.Word;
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
    // The cap keeps sums and multiples of times within what may be set.
    RandomFaults source = new RandomFaults(members, Math.min(scaleNanos, Time.LIMIT / 100), rng);
    return rng.chance(0.6) ? source.sequence() : source.storm();
  }

  /** A few faults of any type, one after another or overlapping. */
  private List<Fault> sequence() {
    List<Fault> faults = new ArrayList<>();
    long atNanos = 0;
    for (int left = 1 + rng.nextInt(MAX_FAULTS); left > 0; left--) {
      Fault fault = Fault.of(effect()).startingAt(atNanos).lasting(time());
      long everyNanos = time();
      long untilNanos = atNanos + everyNanos * rng.between(2, 6);
      faults.add(rng.chance(0.8) ? fault : fault.recurring(everyNanos, untilNanos));
      atNanos += time();
    }
    return faults;
  }

  /**
   * Many brief faults while the network, the disks or both are slow. That widens the gaps in which
   * a restart does harm: between a vote and the winner's first word, or a write and its sync.
   */
  private List<Fault> storm() {
    long spanNanos = scaled(scaleNanos, 1, 4);
    List<Target> all = List.of(Word.ALL);
    List<Fault> faults = new ArrayList<>();
    int slow = rng.nextInt(3);
    if (slow != 0) {
      faults.add(Fault.of(new Effect.SlowNetwork(all, longDelay(), 0)).lasting(spanNanos));
    }
    if (slow != 1) {
      faults.add(Fault.of(new Effect.SlowDisk(all, longDelay())).lasting(spanNanos));
    }
    for (int left = 1 + rng.nextInt(3); left > 0; left--) {
      long everyNanos = Math.min(spanNanos / 2, scaled(scaleNanos, -3, 2));
      Effect effect =
          rng.chance(0.6)
              ? new Effect.Stop(rng.chance(0.7) ? How.CRASH : How.KILL, movingTargets())
              : effect();
      faults.add(
          Fault.of(effect)
              .startingAt(scaled(everyNanos, -4, 0))
              .lasting(rng.chance(0.5) ? scaled(everyNanos, -2, 0) : scaled(everyNanos, -10, -2))
              .recurring(everyNanos, spanNanos));
    }
    return faults;
  }

  private Effect effect() {
    return switch (rng.nextInt(10)) {
      case 0, 1, 2, 3 -> new Effect.Stop(rng.pick(List.of(How.values())), targets());
      case 4, 5 ->
          new Effect.Partition(
              rng.chance(0.8) ? List.of(targets()) : List.of(targets(), List.of(Word.RANDOM)));
      case 6, 7 -> new Effect.Cut(targets(), targets(), rng.chance(0.7) ? 1 : 0.3, scope());
      case 8 -> new Effect.SlowNetwork(targets(), delay(), rng.chance(0.5) ? 0 : 0.1);
      default -> new Effect.SlowDisk(targets(), rng.chance(0.5) ? null : delay());
    };
  }

  private List<Target> targets() {
    return switch (rng.nextInt(8)) {
      case 0, 1 -> List.of(Word.LEADER);
      case 2 -> List.of(Word.LEADER, Word.FOLLOWER);
      case 3 -> List.of(rng.chance(0.5) ? Word.FOLLOWERS : Word.ALL);
      case 4 -> ids(1);
      case 5 -> siteOrNode();
      default -> ids(1 + rng.nextInt(members.size() / 2 + 1));
    };
  }

  /** Words, which choose anew at each occurrence. */
  private List<Target> movingTargets() {
    return List.of(rng.pick(List.of(Word.values())));
  }

  private List<Target> siteOrNode() {
    Member member = rng.pick(members);
    return List.of(
        member.site().isEmpty() ? new Target.Id(member.id()) : new Target.Site(member.site()));
  }

  private List<Target> ids(int count) {
    List<Member> shuffled = new ArrayList<>(members);
    rng.shuffle(shuffled);
    return shuffled.stream()
        .limit(count)
        .map(Member::id)
        .sorted()
        .<Target>map(Target.Id::new)
        .toList();
  }

  private Distribution delay() {
    return Distribution.uniform(0, time() / 4);
  }

  /** Long enough to matter, and mostly short enough for an election to succeed. */
  private Distribution longDelay() {
    return Distribution.uniform(0, scaled(scaleNanos, -5, -1));
  }

  /** Half of the times outlast detection. The others, short, fall inside elections. */
  private long time() {
    return rng.chance(0.5) ? scaled(scaleNanos, 0, 2) : scaled(scaleNanos, -10, 0);
  }

  private long scaled(long nanos, int leastPower, int greatestPower) {
    return scaled(nanos, leastPower, greatestPower, rng);
  }

  /** A time multiplied by two to a uniform power in a range, in whole microseconds. */
  public static long scaled(long nanos, int leastPower, int greatestPower, Rng rng) {
    double power = leastPower + (greatestPower - leastPower) * rng.nextDouble();
    long micros = Math.round(nanos * StrictMath.pow(2, power) / Time.MICROSECOND);
    return Math.max(1, micros) * Time.MICROSECOND;
  }

  private Effect.Cut.Scope scope() {
    if (rng.chance(0.5)) {
      return Effect.Cut.Scope.BOTH_WAYS;
    }
    return rng.chance(0.5) ? Effect.Cut.Scope.ONE_WAY : Effect.Cut.Scope.MESSAGES;
  }
}
