package electsim.algorithms.elastic;

/** The way back to the sender of a request. */
@FunctionalInterface
public interface Channel {
  void send(Reply reply);
}
