package electsim.core.engine.host;

import electsim.core.model.InvalidSetting;
import electsim.core.model.Member;
import electsim.core.model.Rng;
import java.util.function.LongPredicate;

/**
 * The stable start of a protocol that constructs none: its nodes boot and hold a real election.
 *
 * <p>The wanted leader boots first, which in most protocols makes it win. An attempt that elects
 * another is made again with fresh draws, and one that elects nobody with twice the time.
 */
public final class BootedStart {
  private static final int ATTEMPTS_FOR_A_DRAWN_LEADER = 4;
  private static final int ATTEMPTS_FOR_A_NAMED_LEADER = 200;

  /** A cluster that has not agreed after so many doublings starts as it is, in an outage. */
  private static final int MOST_DOUBLINGS = 6;

  private final World world;
  private final Machine wanted;
  private final long endNanos;
  private final LongPredicate runTo;

  /**
   * Prepares an election that is over by {@code endNanos}.
   *
   * @param runTo runs the world to a time, and tells whether it got there before a cap
   */
  public BootedStart(World world, int leader, long endNanos, LongPredicate runTo) {
    this.world = world;
    this.wanted = world.machine(leader);
    this.endNanos = endNanos;
    this.runTo = runTo;
  }

  public void elect() {
    Tracer tracer = world.tracer;
    world.tracer = null;
    boolean named = world.setup.initialLeader() != Member.NOBODY;
    int attemptsLeft = named ? ATTEMPTS_FOR_A_NAMED_LEADER : ATTEMPTS_FOR_A_DRAWN_LEADER;
    int doublings = 0;
    long seed = world.random.start.nextLong();
    while (attempt(seed, doublings)) {
      if (!world.observer.allAgree()) {
        if (doublings == MOST_DOUBLINGS) {
          break;
        }
        doublings++;
      } else if (world.observer.leaderIndex() == wanted.index) {
        break;
      } else if (--attemptsLeft == 0) {
        InvalidSetting.require(
            !named,
            "initialLeader",
            "is a node that this algorithm does not elect; name another, or leave it out");
        break;
      }
      seed = world.random.start.nextLong();
    }
    world.tracer = tracer;
    if (tracer != null) {
      attempt(seed, doublings); // A trace shows only the attempt that counts.
    }
  }

  private boolean attempt(long seed, int doublings) {
    long detectionNanos = world.protocol.detectionNanos();
    long othersNanos = endNanos - detectionNanos * (2L << doublings);
    Rng rng = new Rng(seed);
    world.random.reseedCluster(rng);
    world.replaceClients();
    world.reset(othersNanos - rng.below(detectionNanos));
    wanted.boot();
    if (!runTo.test(othersNanos)) {
      return false;
    }
    for (Machine machine : world.machines) {
      if (!machine.member.spare()) {
        machine.boot();
      }
    }
    return runTo.test(endNanos);
  }
}
