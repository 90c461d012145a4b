package electsim.core.api;

/** The rule that says which sets of voters are enough to decide. */
@FunctionalInterface
public interface Quorum {
  /**
   * The setting {@code quorum}, which replaces a majority. List it among an algorithm's settings,
   * and read it with {@link Cluster#quorumSize}.
   */
  Setting<Integer> SIZE =
      Setting.integer("quorum", 1, "Voters that are enough. Default: a majority")
          .withoutDefault()
          .clusterWide();

  /** Whether these nodes, all of them voters, are a quorum. */
  boolean isMet(NodeSet voters);

  /** The rule that any voters will do, if there are at least so many. */
  static Quorum atLeast(int size) {
    return new AtLeast(size);
  }

  /** Any voters will do, if there are so many. */
  record AtLeast(int size) implements Quorum {
    @Override
    public boolean isMet(NodeSet voters) {
      return voters.size() >= size;
    }
  }
}
