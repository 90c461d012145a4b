package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.core.api.Log;
import org.jspecify.annotations.Nullable;

/**
 * Makes one leader's appends. Followers that are in step are sent equal ones, and so is an idle
 * follower each time. Those are one object, which saves time and changes nothing else.
 */
final class Appends {
  private @Nullable AppendEntries last;

  AppendEntries of(long term, Log previous, Log upTo, long commitIndex, long round) {
    if (last == null
        || last.previous().length() != previous.length()
        || last.log().length() != upTo.length()
        || last.commitIndex() != commitIndex
        || last.round() != round) {
      last = new AppendEntries(term, previous, upTo, commitIndex, round);
    }
    return last;
  }
}
