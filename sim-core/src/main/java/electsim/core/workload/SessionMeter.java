package electsim.core.workload;

import electsim.core.api.ClientContext;
import electsim.core.result.Outage;
import electsim.core.result.SessionFigures;
import electsim.core.result.TimeCounts;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the figures of one trial's sessions. Trouble that begins while they count is followed to
 * its end.
 */
final class SessionMeter {
  private static final long NEVER = Long.MAX_VALUE;

  private final Engine engine;
  private final List<Standing> clients = new ArrayList<>();
  private final Spells disconnections = new Spells();
  private final Spells lockGaps = new Spells();
  private boolean measuring;
  private long expired;

  SessionMeter(Engine engine) {
    this.engine = engine;
  }

  ClientContext.Report newClient() {
    Standing client = new Standing();
    clients.add(client);
    return client;
  }

  void begin() {
    measuring = true;
  }

  void end() {
    measuring = false;
    engine.reconsider();
  }

  boolean isResolved() {
    return !measuring && disconnections.open + lockGaps.open == 0;
  }

  /** Ends the trial. */
  SessionFigures read() {
    int unharmed = (int) clients.stream().filter(Standing::isUnharmed).count();
    return new SessionFigures(
        clients.size(), unharmed, expired, disconnections.read(), lockGaps.read());
  }

  /** The spells of one kind of trouble. A client keeps when its own began, or {@link #NEVER}. */
  private final class Spells {
    private final TimeCounts lengths = new TimeCounts();
    private int open;

    long begin(long sinceNanos) {
      open += sinceNanos == NEVER ? 1 : 0;
      return Math.min(sinceNanos, engine.nowNanos());
    }

    long end(long sinceNanos) {
      if (sinceNanos != NEVER) {
        open--;
        lengths.add(engine.nowNanos() - sinceNanos, 1);
        engine.reconsider();
      }
      return NEVER;
    }

    TimeCounts read() {
      lengths.add(Outage.UNFINISHED, open);
      return lengths;
    }
  }

  private final class Standing implements ClientContext.Report {
    private long disconnectedNanos = NEVER;
    private long lockLostNanos = NEVER;
    private boolean hadSession;
    private boolean lostSession;

    @Override
    public void connected() {
      hadSession = true;
      disconnectedNanos = disconnections.end(disconnectedNanos);
    }

    @Override
    public void disconnected() {
      if (measuring) {
        disconnectedNanos = disconnections.begin(disconnectedNanos);
      }
    }

    @Override
    public void expired() {
      if (measuring || disconnectedNanos != NEVER) {
        expired++;
        lostSession = true;
        lockLostNanos = lockGaps.begin(lockLostNanos);
      }
    }

    @Override
    public void locked() {
      lockLostNanos = lockGaps.end(lockLostNanos);
    }

    boolean isUnharmed() {
      return hadSession && !lostSession && disconnectedNanos == NEVER;
    }
  }
}
