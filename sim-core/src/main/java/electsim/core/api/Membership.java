package electsim.core.api;

import electsim.core.model.AdminRequest;
import electsim.core.model.Member;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Who belongs to a cluster, and which of them are enough to decide. It is an immutable value: each
 * node holds its own, keeps it on its disk or in its log, and {@linkplain Reporter#membership
 * reports} it.
 *
 * <p>A voter counts towards a quorum. An observer is any other member: a learner, a data node, or a
 * node that could vote but is outside the voting configuration. Arrays of ids are ascending, and
 * shared: do not change them.
 */
public final class Membership {
  /** What a node holds that knows of no cluster yet. Nothing is a quorum of it. */
  public static final Membership NONE = of(new int[0], new int[0]);

  private final int[] voters;
  private final int[] observers;
  private final int[] members;
  private final int[] placeById;
  private final NodeSet voterSet;
  private final NodeSet memberSet;

  /** Null for a majority, which follows the number of voters. */
  private final @Nullable Quorum rule;

  private record Joint(Membership from, Membership to) implements Quorum {
    @Override
    public boolean isMet(NodeSet voters) {
      return from.isQuorum(voters) && to.isQuorum(voters);
    }
  }

  private Membership(IntStream voters, IntStream others, @Nullable Quorum rule) {
    this.voters = voters.distinct().sorted().toArray();
    this.voterSet = NodeSet.of(this.voters);
    this.observers = others.filter(id -> !voterSet.contains(id)).distinct().sorted().toArray();
    this.members = concat(this.voters, observers).sorted().toArray();
    this.memberSet = NodeSet.of(members);
    this.rule = rule;
    this.placeById = new int[IntStream.of(this.voters).max().orElse(-1) + 1];
    Arrays.fill(placeById, -1);
    for (int place = 0; place < this.voters.length; place++) {
      placeById[this.voters[place]] = place;
    }
  }

  /** Decides by a majority of the voters. A node that is in both arrays is a voter. */
  public static Membership of(int[] voters, int[] observers) {
    return new Membership(IntStream.of(voters), IntStream.of(observers), null);
  }

  /** The first membership of these machines, which leaves out the spares. */
  public static Membership of(List<Member> machines) {
    return new Membership(
        machines.stream().filter(Member::voter).mapToInt(Member::id),
        machines.stream().filter(machine -> !machine.spare()).mapToInt(Member::id),
        null);
  }

  /** The ids of the members that count towards a quorum. */
  public int[] voters() {
    return voters;
  }

  /** The ids of the other members. */
  public int[] observers() {
    return observers;
  }

  /** The voters and the observers. */
  public int[] members() {
    return members;
  }

  /** Whether the node is a member, as a voter or as an observer. */
  public boolean contains(int id) {
    return memberSet.contains(id);
  }

  public boolean isVoter(int id) {
    return voterSet.contains(id);
  }

  /** A node's place in {@link #voters}, for arrays with an element per voter; else -1. */
  public int placeOfVoter(int id) {
    return id >= 0 && id < placeById.length ? placeById[id] : -1;
  }

  public boolean isObserver(int id) {
    return contains(id) && !isVoter(id);
  }

  /** Whether the other has the same voters and observers, and both or neither are joint. */
  public boolean hasSameMembers(Membership other) {
    return Arrays.equals(voters, other.voters)
        && Arrays.equals(observers, other.observers)
        && (rule instanceof Joint) == (other.rule instanceof Joint);
  }

  /** More than half of the number of voters, whatever the rule is. */
  public int majority() {
    return voters.length / 2 + 1;
  }

  /** Whether these nodes are enough. Any among them that are not voters are ignored. */
  public boolean isQuorum(NodeSet nodes) {
    int votes = nodes.countIn(voterSet);
    if (rule == null) {
      return votes >= majority();
    }
    return rule.isMet(votes == nodes.size() ? nodes : nodes.within(voterSet));
  }

  /**
   * The same members under another rule than a majority. The rule stays as it is when members come
   * and go. Make it a record, so that equal memberships are equal.
   */
  public Membership withQuorum(Quorum quorum) {
    return new Membership(IntStream.of(voters), IntStream.of(observers), quorum);
  }

  /** Adds a voter, or promotes an observer. */
  public Membership withVoter(int id) {
    return new Membership(concat(voters, id), IntStream.of(observers), rule);
  }

  /** Adds an observer, or demotes a voter. */
  public Membership withObserver(int id) {
    return new Membership(except(voters, id), concat(observers, id), rule);
  }

  /** Removes a voter or an observer. */
  public Membership without(int id) {
    return new Membership(except(voters, id), except(observers, id), rule);
  }

  /** What a request would make of it. It is equal to this one if there is nothing to change. */
  public Membership after(AdminRequest request) {
    int id = request.target();
    return switch (request.kind()) {
      case ADD_VOTER -> withVoter(id);
      case ADD_OBSERVER -> contains(id) ? this : withObserver(id);
      case PROMOTE -> contains(id) ? withVoter(id) : this;
      case REMOVE -> without(id);
      case TRANSFER -> this;
    };
  }

  /**
   * The membership of a change under way: the members of both, and a quorum in each. Derive later
   * ones from its two parts, not from it.
   */
  public Membership jointWith(Membership next) {
    return equals(next)
        ? this
        : new Membership(
            concat(voters, next.voters), concat(observers, next.observers), new Joint(this, next));
  }

  private static IntStream concat(int[] ids, int... more) {
    return IntStream.concat(IntStream.of(ids), IntStream.of(more));
  }

  private static IntStream except(int[] ids, int id) {
    return IntStream.of(ids).filter(other -> other != id);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Membership that
            && hasSameMembers(that)
            && Objects.equals(rule, that.rule));
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(voters) + Arrays.hashCode(observers);
  }

  @Override
  public String toString() {
    if (rule instanceof Joint joint) {
      return joint.from + " jointly with " + joint.to;
    }
    return "voters "
        + Arrays.toString(voters)
        + (observers.length == 0 ? "" : ", observers " + Arrays.toString(observers));
  }
}
