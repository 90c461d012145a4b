package electsim.algorithms.elastic;

import electsim.core.api.Message;

/** Fault detection's traffic. */
public interface Upkeep extends Message {
  @Override
  default boolean isHeartbeat() {
    return true;
  }
}
