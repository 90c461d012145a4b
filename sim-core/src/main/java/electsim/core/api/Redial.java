package electsim.core.api;

/**
 * When a peer connection is given up and dialled again.
 *
 * @param stallTimeoutNanos how long it may deliver nothing; what waits in it is then dropped
 * @param retryNanos from one failed dial to the next; messages sent meanwhile are dropped
 */
public record Redial(long stallTimeoutNanos, long retryNanos) {
  public Redial {
    if (stallTimeoutNanos <= 0 || retryNanos <= 0) {
      throw new IllegalArgumentException("redial times must be above zero");
    }
  }
}
