package electsim.algorithms.opensearch;

import electsim.core.api.AdminReply;
import electsim.core.model.AdminRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * An operator's requests to a leader. To remove a node is to exclude it from the vote. To add one
 * is to lift any such exclusion, since a node joins by itself once it is started.
 */
final class Exclusions {
  private record Wish(boolean exclude, AdminReply reply) {}

  private final Map<Integer, Wish> byAddress = new TreeMap<>();

  void add(AdminRequest request, AdminReply reply) {
    byAddress.put(request.target(), new Wish(request.kind() == AdminRequest.Kind.REMOVE, reply));
  }

  Voting applyTo(Voting voting) {
    Voting changed = voting;
    for (Map.Entry<Integer, Wish> wish : byAddress.entrySet()) {
      changed = changed.excluding(wish.getKey(), wish.getValue().exclude());
    }
    return changed;
  }

  /**
   * Grants the requests that have taken effect: an exclusion does once the node has lost its seat.
   *
   * @param idle whether the leader has nothing left to try, so that the others are refused
   */
  void answer(Voting voting, boolean idle) {
    for (int address : List.copyOf(byAddress.keySet())) {
      Wish wish = Objects.requireNonNull(byAddress.get(address));
      if (wish.exclude() ? !voting.mayWin(address) : !voting.excluded().contains(address)) {
        byAddress.remove(address);
        wish.reply().done();
      } else if (idle) {
        byAddress.remove(address);
        wish.reply().refuse("timed out waiting for voting config exclusions to take effect");
      }
    }
  }
}
