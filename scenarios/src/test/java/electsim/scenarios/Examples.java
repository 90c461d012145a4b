package electsim.scenarios;

/** Small scenarios for tests, written with ' for ". */
public final class Examples {
  public static final String CRASH = "'faults': [{'type': 'crash', 'target': 'leader'}]";

  private Examples() {}

  /** A scenario with these keys. */
  public static Draft draft(String keys) {
    return Draft.parse("{" + keys.replace('\'', '"') + "}", "mine.json", Catalog.installed());
  }

  /** Five Raft nodes whose leader crashes, with some more keys. */
  public static Draft raftCrash(String more) {
    return draft("'nodes': 5, 'algorithms': ['raft'], " + CRASH + ", " + more);
  }
}
