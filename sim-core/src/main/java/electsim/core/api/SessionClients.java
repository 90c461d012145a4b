package electsim.core.api;

/** The clients of a protocol that has sessions. All trials and threads share this. */
public interface SessionClients {
  /** How long they must run to be as if they had always been there. */
  long settlingNanos();

  /** How long a client may take to notice that a fault has touched its session. */
  long noticeNanos();

  /** Starts one client, which keeps a session and holds a lock with it. */
  void start(ClientContext context);
}
