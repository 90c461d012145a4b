package electsim.experiments.check;

import static electsim.core.model.AdminRequest.Kind.ADD_OBSERVER;
import static electsim.core.model.AdminRequest.Kind.ADD_VOTER;
import static electsim.core.model.AdminRequest.Kind.PROMOTE;
import static electsim.core.model.AdminRequest.Kind.REMOVE;
import static electsim.core.model.AdminRequest.Kind.TRANSFER;

import electsim.core.api.NodeSet;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.model.AdminRequest.Kind;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Member;
import electsim.core.model.RandomFaults;
import electsim.core.model.Rng;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.scenarios.Case;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Draws procedures from the steps that an algorithm has. None is the operator's mistake: a correct
 * system stays safe and recovers, wherever the procedure stops, and with any of its optional steps
 * left out. Shrinking relies on that.
 */
final class RandomProcedures {
  /** A smaller cluster cannot bear one member that never comes up. */
  private static final int LEAST_VOTERS = 3;

  private static final List<How> STOPS = List.of(How.SHUTDOWN, How.KILL, How.CRASH);

  private final Protocol protocol;
  private final Set<Kind> requests;
  private final Rng rng;
  private final long scaleNanos;
  private final long faultsEndNanos;
  private final List<Step> steps = new ArrayList<>();

  // Each in a random order.
  private final List<Integer> voters;
  private final List<Integer> spares;

  private RandomProcedures(Case cluster, List<Fault> faults, Rng rng) {
    this.protocol = cluster.protocol();
    this.requests = requests(cluster);
    this.rng = rng;
    this.scaleNanos = Timing.scale(protocol);
    this.faultsEndNanos = Timing.end(faults);
    this.voters = shuffled(cluster, Member::voter, rng);
    this.spares = shuffled(cluster, Member::spare, rng);
  }

  /** Observers come and go only in a cluster that uses them. */
  private static Set<Kind> requests(Case cluster) {
    Set<Kind> requests = EnumSet.noneOf(Kind.class);
    requests.addAll(cluster.protocol().adminRequests());
    if (cluster.cluster().membership().observers().length == 0) {
      requests.removeAll(List.of(ADD_OBSERVER, PROMOTE));
    }
    return requests;
  }

  private static List<Integer> shuffled(Case cluster, Predicate<Member> which, Rng rng) {
    List<Integer> ids =
        new ArrayList<>(cluster.setup().members().stream().filter(which).map(Member::id).toList());
    rng.shuffle(ids);
    return ids;
  }

  static boolean changesMembers(Case cluster) {
    return cluster.protocol().adminRequests().containsAll(List.of(ADD_VOTER, REMOVE))
        && cluster.cluster().voters().length >= LEAST_VOTERS
        && decidesByMajority(cluster);
  }

  /** Under a fixed size, groups or weights, the operator would have to choose changes with care. */
  private static boolean decidesByMajority(Case cluster) {
    int[] voters = cluster.cluster().voters();
    int majority = cluster.cluster().majority();
    Quorum quorum = cluster.protocol().quorum();
    for (int first = 0; first < voters.length; first++) {
      NodeSet some = new NodeSet();
      for (int count = 1; count <= majority; count++) {
        some.add(voters[(first + count) % voters.length]);
        if (count >= majority - 1 && quorum.isMet(some) != (count == majority)) {
          return false;
        }
      }
    }
    return cluster.settings().find(Quorum.SIZE).isEmpty();
  }

  static boolean canHurry(Case cluster) {
    return changesMembers(cluster) && cluster.setup().members().stream().anyMatch(Member::spare);
  }

  /** Draws a script that {@linkplain #hurry hurries} from time zero. */
  static List<Step> hasty(Case cluster, Rng rng) {
    RandomProcedures source = new RandomProcedures(cluster, List.of(), rng);
    source.hurry();
    return List.copyOf(source.steps);
  }

  /** Draws one that runs into these faults. */
  static List<Step> draw(Case cluster, List<Fault> faults, Rng rng) {
    RandomProcedures source = new RandomProcedures(cluster, faults, rng);
    if (rng.chance(0.5)) {
      long nanos = rng.below(source.faultsEndNanos / Time.MICROSECOND + 1) * Time.MICROSECOND;
      source.steps.add(Step.of(new Step.Wait(nanos)));
    }
    rng.pick(source.kinds(cluster)).run();
    return List.copyOf(source.steps);
  }

  /** Each kind of procedure that the algorithm has, as often as it is likely. */
  private List<Runnable> kinds(Case cluster) {
    List<Runnable> kinds = new ArrayList<>(List.of(this::restartAll));
    if (protocol.survivesAWipe() && voters.size() >= LEAST_VOTERS) {
      kinds.add(() -> take(restart(true, new Target.Id(voters.get(0)))));
    }
    if (requests.contains(TRANSFER)) {
      kinds.add(this::handOver);
    }
    if (changesMembers(cluster)) {
      kinds.addAll(List.of(this::shrink, this::rejoin));
    }
    if (canHurry(cluster)) {
      kinds.addAll(Collections.nCopies(2, this::replace));
      kinds.addAll(Collections.nCopies(4, this::hurry));
    }
    return kinds;
  }

  private void restartAll() {
    take(restart(false, Target.Word.ALL).inOrder(rng.pick(List.of(Step.Order.values()))));
  }

  private void handOver() {
    for (int left = 1 + rng.nextInt(4); left > 0; left--) {
      take(Step.asking(TRANSFER, rng.pick(voters)));
    }
  }

  /**
   * Removes voters, but leaves two: a real etcd or Consul can deadlock if one of two removes
   * itself. They run on unless they leave by themselves.
   */
  private void shrink() {
    voters.subList(0, 1 + rng.nextInt(voters.size() - 2)).forEach(this::remove);
  }

  /**
   * The safe way to empty a member's disk: it stays down until it has been removed and added again.
   * Started sooner, it could vote for a node that has not heard of its removal.
   */
  private void rejoin() {
    int id = voters.get(0);
    take(Step.asking(REMOVE, id));
    take(stop(id));
    bringIn(id, restart(true, new Target.Id(id)), false);
  }

  /**
   * A spare that is started before it is added may exit. No voter goes after such a one has come,
   * unless a hand-over has shown that it works.
   */
  private void replace() {
    int spare = spares.get(0);
    boolean startsFirst = rng.chance(0.5);
    if (rng.chance(0.5) || (startsFirst && !requests.contains(TRANSFER))) {
      remove(voters.get(0));
      bringIn(spare, start(spare), startsFirst);
      return;
    }
    bringIn(spare, start(spare), startsFirst);
    if (startsFirst) {
      take(Step.asking(TRANSFER, spare));
    }
    remove(voters.get(0));
  }

  private void remove(int id) {
    take(Step.asking(REMOVE, id));
    if (rng.chance(0.5)) {
      take(stop(id));
    }
  }

  /** Some systems add only a node that runs, and others let only a member start. */
  private void bringIn(int id, Step start, boolean startsFirst) {
    boolean observesFirst = requests.containsAll(List.of(ADD_OBSERVER, PROMOTE)) && rng.chance(0.5);
    Step add = Step.asking(observesFirst ? ADD_OBSERVER : ADD_VOTER, id);
    take(startsFirst ? start : add, time());
    take(startsFirst ? add : start);
    if (observesFirst) {
      take(Step.asking(PROMOTE, id));
    }
  }

  /**
   * A script that asks for change after change and heeds no answer, so that changes overlap and
   * reach leaders that are new or cut off. The voters that it leaves alone outnumber those that
   * come and go, so they are a majority whatever becomes of those.
   */
  private void hurry() {
    List<Integer> movers = new ArrayList<>(spares.subList(0, 1 + rng.nextInt(spares.size())));
    movers.subList(Math.min(movers.size(), voters.size() - 1), movers.size()).clear();
    movers.addAll(voters.subList(0, rng.nextInt((voters.size() - movers.size() + 1) / 2)));
    if (rng.chance(0.5)) {
      movers.forEach(id -> steps.add(start(id).then(0).asOptional()));
    }
    List<Kind> kinds = new ArrayList<>(requests);
    kinds.addAll(List.of(ADD_VOTER, REMOVE, ADD_VOTER, REMOVE, REMOVE));
    long paceNanos = RandomFaults.scaled(scaleNanos, -4, -1, rng);
    for (long leftNanos = RandomFaults.scaled(scaleNanos, 1, 3, rng); leftNanos > 0; ) {
      Kind kind = rng.pick(kinds);
      int id = rng.pick(kind == TRANSFER && rng.chance(0.5) ? voters : movers);
      long nanos = RandomFaults.scaled(paceNanos, -1, 1, rng);
      leftNanos -= nanos;
      steps.add(Step.asking(kind, id).then(nanos).givingUpAfter(nanos).asOptional());
      if (new Step.Request(kind).adds()) {
        steps.add(start(id).then(0).asOptional());
      }
    }
  }

  private void take(Step step) {
    take(step, rng.chance(0.5) ? Step.UNTIL_HEALTHY : time());
  }

  /** The operator outwaits the faults, and then makes a few more attempts. */
  private void take(Step step, long thenNanos) {
    long patienceNanos = Math.max(10 * Time.SECOND, 8 * scaleNanos);
    long seconds = Math.min(Time.LIMIT, faultsEndNanos + patienceNanos) / Time.SECOND;
    steps.add(step.then(thenNanos).givingUpAfter(seconds * Time.SECOND));
  }

  private Step restart(boolean wipe, Target target) {
    return Step.of(new Step.Restart(new Step.Stop(rng.pick(STOPS)), time(), wipe), target);
  }

  private Step stop(int id) {
    return Step.of(new Step.Stop(rng.pick(STOPS)), new Target.Id(id));
  }

  private static Step start(int id) {
    return Step.of(new Step.Start(), new Target.Id(id));
  }

  private long time() {
    return RandomFaults.scaled(scaleNanos, -8, 1, rng);
  }
}
