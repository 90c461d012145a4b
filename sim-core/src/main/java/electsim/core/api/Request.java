package electsim.core.api;

/**
 * One attempt of a client to read or write. A node may forward it to another as it is.
 *
 * @param id unique within a trial
 * @param sizeBytes of the data
 */
public record Request(long id, Kind kind, int sizeBytes) {
  /** What is asked. */
  public enum Kind {
    READ,
    WRITE
  }
}
