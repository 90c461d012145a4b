package electsim.core.observer;

import electsim.core.api.Log;
import electsim.core.result.Violation;

/** Of any two logs that were ever committed, on any nodes, one starts with the other. */
final class CommittedLogsAgree {
  private final Safety safety;
  private Log longest = Log.EMPTY;
  private int committer;

  CommittedLogsAgree(Safety safety) {
    this.safety = safety;
  }

  void reset() {
    longest = Log.EMPTY;
  }

  void onApplied(Belief node, Log committed) {
    if (committed.length() > longest.length() && committed.startsWith(longest)) {
      longest = committed;
      committer = node.id;
    } else if (!longest.startsWith(committed) && !safety.found().has(Violation.DIVERGED_LOGS)) {
      safety.violated(
          Violation.DIVERGED_LOGS,
          "node %s commits another entry at index %s than node %s did"
              .formatted(node.id, committed.commonLength(longest) + 1, committer));
    }
  }
}
