package electsim.algorithms.elastic;

import electsim.core.api.Message;

/** The end of a call. It repeats its request's {@code call} number. */
public interface Reply extends Message {
  long call();

  default Status status() {
    return Status.OK;
  }

  default boolean isOk() {
    return status() == Status.OK;
  }
}
