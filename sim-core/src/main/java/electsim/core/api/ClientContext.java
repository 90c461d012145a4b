package electsim.core.api;

import electsim.core.model.Rng;
import java.util.List;

/** The only way to the world of a client that keeps a session. No fault touches it or its links. */
public interface ClientContext {
  /** Tells it from the other clients, counting from 1. */
  int number();

  /** The ids of the servers that it was given. */
  List<Integer> servers();

  long nowNanos();

  Rng random();

  Timer timer(Runnable onExpiry);

  /** Dials what a server gave to {@link Clients#listen}. A silent host leaves the dial hanging. */
  Connection connect(int server, Connection.Handler handler);

  Report report();

  /** What the client knows. The figures of sessions are made from this. */
  interface Report {
    /** A server has opened or resumed its session. */
    void connected();

    void disconnected();

    /** Its session is over, and so is its hold on the lock. It is disconnected by now. */
    void expired();

    void locked();
  }
}
