package electsim.core.api;

/** Which sets of voters are enough. */
@FunctionalInterface
public interface Quorum {
  /** The setting that overrides a majority. */
  Setting<Integer> SIZE =
      Setting.integer("quorum", 1, "Voters that are enough. Default: a majority")
          .withoutDefault()
          .clusterWide();

  /** Whether these nodes, all of them voters, are a quorum. */
  boolean isMet(NodeSet voters);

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
