package electsim.algorithms.kraft;

import electsim.core.api.Membership;
import electsim.core.api.Request;
import electsim.core.model.AdminRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The members as a log has them. A voter is an id together with the directory of one disk, so a
 * machine that has lost its disk has lost its vote. The observers are the registered brokers.
 *
 * @param directories those of the voters that were added; the rest have {@link #FIRST_DIRECTORY}
 * @param offset the length of the log that ends with this set's record
 * @param previous the set that holds again if that record is cut off
 */
record VoterSet(
    Membership membership, Map<Integer, Long> directories, long offset, @Nullable VoterSet previous)
    implements Request.Operation {
  /** The disk of a founder, and every disk of a static quorum, which cannot tell disks apart. */
  static final long FIRST_DIRECTORY = 0;

  private static final int BYTES_PER_VOTER = 60;

  static VoterSet first(Membership membership) {
    return new VoterSet(membership, Map.of(), 0, null);
  }

  int[] ids() {
    return membership.voters();
  }

  long directoryOf(int id) {
    return directories.getOrDefault(id, FIRST_DIRECTORY);
  }

  boolean isVoter(int id, long directory) {
    return membership.isVoter(id) && directoryOf(id) == directory;
  }

  /** The record, to end a log of the given length, that carries out a request on a given disk. */
  Request recordFor(AdminRequest request, long directory, long recordOffset) {
    Map<Integer, Long> changed = new HashMap<>(directories);
    changed.put(request.target(), directory);
    VoterSet next = new VoterSet(membership.after(request), changed, recordOffset, this);
    return Request.of(next, BYTES_PER_VOTER * next.ids().length);
  }

  /** The set that holds once the log is cut to a length. */
  VoterSet at(long length) {
    VoterSet set = this;
    while (set.offset > length) {
      set = Objects.requireNonNull(set.previous);
    }
    return set;
  }

  @Override
  public String toString() {
    return membership.toString();
  }
}
