package electsim.core.api;

import electsim.core.model.Rng;
import java.util.List;

/** The only way to the world of a client that keeps a session. No fault touches it or its links. */
public interface ClientContext {
  /** Tells it from the other clients, counting from 1. */
  int number();

  /** The ids of the servers that it was given. */
  List<Integer> servers();

  /** The client's clock. Only differences mean anything. */
  long nowNanos();

  /** The only random numbers that the client may use. */
  Rng random();

  /** Makes a timer, not yet started. */
  Timer timer(Runnable onExpiry);

  /** Dials what a server gave to {@link Clients#listen}. A silent host leaves the dial hanging. */
  Connection connect(int server, Connection.Handler handler);

  /** Where the client says what has become of its session. */
  Report report();

  /** What the client knows. The figures of sessions are made from this. */
  interface Report {
    /** A server has opened or resumed its session. */
    void connected();

    /** It has lost its server. Its session may yet be resumed at another. */
    void disconnected();

    /** Its session is over, and so is its hold on the lock. It is disconnected by now. */
    void expired();

    /** It holds its lock, for the first time or again. */
    void locked();
  }
}
