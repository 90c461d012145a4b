package electsim.algorithms.opensearch;

/** Names a cluster state, and tells which of two is the fresher. */
record Stamp(long term, long version) {
  boolean isFresherThan(Stamp other) {
    return term != other.term ? term > other.term : version > other.version;
  }

  @Override
  public String toString() {
    return "version " + version + " of term " + term;
  }
}
