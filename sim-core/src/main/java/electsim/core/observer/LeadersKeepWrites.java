package electsim.core.observer;

import electsim.core.api.Log;
import electsim.core.result.Violation;
import java.util.ArrayList;

/** A serving leader has every write that a client was told had succeeded. */
final class LeadersKeepWrites {
  private final Safety safety;
  private final WorldView world;

  /** The last acknowledged write of each history. There is one, unless histories have forked. */
  private final ArrayList<Log> acknowledged = new ArrayList<>();

  LeadersKeepWrites(Safety safety, WorldView world) {
    this.safety = safety;
    this.world = world;
  }

  void reset() {
    acknowledged.clear();
  }

  void onAcknowledged(Log write) {
    for (int i = acknowledged.size() - 1; i >= 0; i--) {
      Log last = acknowledged.get(i);
      if (last.startsWith(write)) {
        return;
      }
      if (write.startsWith(last)) {
        acknowledged.set(i, write);
        return;
      }
    }
    if (!isBroken()) {
      acknowledged.add(write);
    }
  }

  /** A leader has begun to serve, or is left as the only one. */
  void onServing(Belief leader) {
    for (int i = 0; i < acknowledged.size() && !isBroken(); i++) {
      Log write = acknowledged.get(i);
      if (!world.log(leader.index).startsWith(write)) {
        safety.violated(
            Violation.LOST_WRITES,
            "leader " + leader.id + " lacks the acknowledged write at index " + write.length());
      }
    }
  }

  private boolean isBroken() {
    return safety.found().has(Violation.LOST_WRITES);
  }
}
