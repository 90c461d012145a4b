package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a fault does while it lasts. */
public sealed interface Effect {
  /** The fault's {@code type} in a scenario. */
  String type();

  /** Every target that the effect names. */
  List<Target> targets();

  /** The same effect, with a change made to each of its lists of targets. */
  Effect retargeted(UnaryOperator<List<Target>> change);

  /**
   * Whether it slows the cluster without stopping or parting it, which an idle one hardly feels.
   */
  default boolean onlySlows() {
    return this instanceof SlowDisk
        || this instanceof SlowNetwork
        || (this instanceof Cut cut && cut.loss() > 0 && cut.loss() < 1);
  }

  /** The ways in which a node stops. */
  enum How {
    /** The process dies and its host lives. */
    KILL,
    /** The process hands over, if its system does that, and then dies. */
    SHUTDOWN,
    /** The host dies. */
    CRASH,
    /** The process freezes. */
    PAUSE
  }

  /** Stops nodes. */
  record Stop(How how, List<Target> targets) implements Effect {
    @Override
    public String type() {
      return how.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Effect retargeted(UnaryOperator<List<Target>> change) {
      return new Stop(how, change.apply(targets));
    }
  }

  /** Keeps the groups from reaching one another. The nodes not named form one more group. */
  record Partition(List<List<Target>> groups) implements Effect {
    public Partition {
      require(!groups.isEmpty(), "groups", "needs at least one list of nodes");
    }

    @Override
    public String type() {
      return "partition";
    }

    @Override
    public List<Target> targets() {
      return groups.stream().flatMap(List::stream).toList();
    }

    @Override
    public Effect retargeted(UnaryOperator<List<Target>> change) {
      return new Partition(groups.stream().map(change).toList());
    }
  }

  /** Drops a share of the packets between two sets of nodes. */
  record Cut(List<Target> from, List<Target> to, double loss, Scope scope) implements Effect {
    /** What it drops. */
    public enum Scope {
      BOTH_WAYS,
      /** Packets one way, among them TCP's acknowledgements of what goes the other way. */
      ONE_WAY,
      /** Messages one way, as a filter above TCP would. */
      MESSAGES
    }

    public Cut {
      InvalidSetting.requireShare(loss, "loss");
    }

    @Override
    public String type() {
      return "cut";
    }

    public boolean oneWay() {
      return scope != Scope.BOTH_WAYS;
    }

    @Override
    public List<Target> targets() {
      return Stream.concat(from.stream(), to.stream()).toList();
    }

    @Override
    public Effect retargeted(UnaryOperator<List<Target>> change) {
      return new Cut(change.apply(from), change.apply(to), loss, scope);
    }
  }

  /** Raises the latency of the targets' links, in both directions, and adds to their loss. */
  record SlowNetwork(List<Target> targets, @Nullable Distribution latency, double loss)
      implements Effect {
    public SlowNetwork {
      InvalidSetting.requireShare(loss, "loss");
    }

    @Override
    public String type() {
      return "slow-network";
    }

    @Override
    public Effect retargeted(UnaryOperator<List<Target>> change) {
      return new SlowNetwork(change.apply(targets), latency, loss);
    }
  }

  /**
   * Ends faults that are in force: with targets, all that stops those nodes or slows their disks,
   * and with none, every fault of the network. It takes an instant.
   */
  record Heal(List<Target> targets) implements Effect {
    @Override
    public String type() {
      return "heal";
    }

    @Override
    public Effect retargeted(UnaryOperator<List<Target>> change) {
      return new Heal(change.apply(targets));
    }
  }

  /** Raises the targets' fsync time. With none given, every sync is held until the fault ends. */
  record SlowDisk(List<Target> targets, @Nullable Distribution fsync) implements Effect {
    @Override
    public String type() {
      return "slow-disk";
    }

    @Override
    public Effect retargeted(UnaryOperator<List<Target>> change) {
      return new SlowDisk(change.apply(targets), fsync);
    }
  }
}
