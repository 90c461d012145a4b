package electsim.algorithms.elastic;

/** How a call ended. */
public enum Status {
  OK,
  /** Version 2.4 sends this too, but in a ping or a join it looks like any other refusal. */
  NOT_MASTER,
  /** The receiver's disk has failed its health check. */
  UNHEALTHY,
  REFUSED,
  TIMED_OUT,
  DISCONNECTED
}
