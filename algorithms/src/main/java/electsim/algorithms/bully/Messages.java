package electsim.algorithms.bully;

import electsim.core.api.Message;

/** Bully's messages. They carry nothing: all that matters is who sent them. */
final class Messages {
  static final Message ELECTION = new Election();
  static final Message ANSWER = new Answer();
  static final Message COORDINATOR = new Coordinator();
  static final Message HEARTBEAT = new Heartbeat();

  private Messages() {}

  /** To every higher rank: is any of you alive? */
  record Election() implements Message.Election {}

  /** To a lower rank: I am, so leave it to me. */
  record Answer() implements Message.Election {}

  /** To every lower rank and observer: I have won. */
  record Coordinator() implements Message.Election {}

  /** From the coordinator to those same nodes. */
  record Heartbeat() implements Message {
    @Override
    public boolean isHeartbeat() {
      return true;
    }
  }
}
