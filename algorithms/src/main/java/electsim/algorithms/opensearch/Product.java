package electsim.algorithms.opensearch;

/** The three lines of releases, and the few rules in which they differ. */
enum Product {
  OPENSEARCH,
  ELASTICSEARCH_7,
  ELASTICSEARCH_8;

  /** A joiner dials if it must, and even a candidate pings it before counting its vote. */
  boolean testsConnectionsInJoins() {
    return this != OPENSEARCH;
  }

  /** A node joins, and so votes, only when it has finished applying states. */
  boolean joinsOnceApplierIsIdle() {
    return this == ELASTICSEARCH_8;
  }

  /**
   * Found peers and the count of attempts last until a state is applied, so depositions back off.
   */
  boolean keepsPeersUntilApplied() {
    return this == ELASTICSEARCH_8;
  }
}
