package electsim.core.workload;

import electsim.core.api.Clients;
import electsim.core.result.ProcedureFigures.ClientCost;
import electsim.core.result.RequestFigures;
import electsim.core.result.SessionFigures;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The clients of one trial, as the engine sees them. The defaults are those of an idle cluster. */
public interface Load {
  Load IDLE = new Load() {};

  /** Where a server's replies go. */
  default Clients at(int server) {
    return NoClients.INSTANCE;
  }

  /** How long the clients must run before they are as if they had always been there. */
  default long settlingNanos() {
    return 0;
  }

  default void start() {}

  default void beginMeasuring() {}

  /** Later requests keep up the load, but no longer count. */
  default void endMeasuring() {}

  /** Whether the fate of all that counts is known. */
  default boolean isResolved() {
    return true;
  }

  /** A process died, and its host will reset its connections after this long. */
  default void onReset(int server, long delayNanos) {}

  /** A process died without a word to its clients. */
  default void onSilence(int server) {}

  /** A machine has become a member, or has ceased to be one. It may be no news. */
  default void onMember(int server, boolean member) {}

  /** What the time since the last call has cost; null unless clients make requests. */
  default @Nullable ClientCost takeCost() {
    return null;
  }

  /** From now on, tells at each success since when clients had been waiting for one. */
  default void watchStalls(LongConsumer onServed) {}

  /** Since when clients have been waiting, with no success. */
  default OptionalLong stalledSinceNanos() {
    return OptionalLong.empty();
  }

  /** The faults are over: a write sent from now on shows whether the cluster has recovered. */
  default void awaitFreshWrite() {}

  /** Whether there are writes, and no fresh one has been acknowledged. */
  default boolean lacksFreshWrite() {
    return false;
  }

  default @Nullable RequestFigures requestFigures() {
    return null;
  }

  default @Nullable SessionFigures sessionFigures() {
    return null;
  }
}
