package electsim.core.api;

import org.jspecify.annotations.Nullable;

/**
 * One attempt of a client to read or write. A node may forward it to another as it is.
 *
 * @param id unique within a trial, or 0 for a write of the protocol's own
 * @param sizeBytes of the data
 * @param operation what a write of the protocol's own does; null for the workload's
 */
public record Request(long id, Kind kind, int sizeBytes, @Nullable Operation operation) {
  /** An immutable value that means something only to the protocol. */
  public interface Operation {}

  /** A request of the workload's. */
  public Request(long id, Kind kind, int sizeBytes) {
    this(id, kind, sizeBytes, null);
  }

  /** A write of the protocol's own, such as the end of a session. */
  public static Request of(Operation operation, int sizeBytes) {
    return new Request(0, Kind.WRITE, sizeBytes, operation);
  }

  @Override
  public String toString() {
    return operation != null ? operation.toString() : (kind == Kind.READ ? "read " : "write ") + id;
  }

  /** What is asked. */
  public enum Kind {
    READ,
    WRITE
  }
}
