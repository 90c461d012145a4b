package electsim.importer;

import java.util.List;
import java.util.Optional;

/**
 * A member of the real cluster.
 *
 * @param name what its system calls it, such as {@code server.2}; else its address
 * @param settings those that are this member's alone
 * @param origin a comment on where it was read or why it is assumed
 */
record Server(
    int id,
    String name,
    Optional<Address> address,
    boolean voter,
    List<Piece> settings,
    String origin) {

  static Server voter(int id, String name, Optional<Address> address, String origin) {
    return new Server(id, name, address, true, List.of(), origin);
  }

  boolean isCalled(String word) {
    return word.equalsIgnoreCase(name)
        || word.equals(String.valueOf(id))
        || address.filter(own -> own.isCalled(word)).isPresent();
  }

  /** Its name, and its host if that says more. */
  String describe() {
    return address
        .filter(own -> !own.isCalled(name))
        .map(own -> name + " at " + own.host())
        .orElse(name);
  }
}
