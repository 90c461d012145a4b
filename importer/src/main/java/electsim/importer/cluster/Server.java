package electsim.importer.cluster;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A member of the real cluster.
 *
 * @param name what its system calls it, such as {@code server.2}; else its address
 * @param settings those that are this member's alone
 * @param origin a comment on where it was read or why it is assumed
 */
public record Server(
    int id,
    String name,
    Optional<Address> address,
    boolean voter,
    List<Piece> settings,
    String origin) {

  public static Server voter(int id, String name, Optional<Address> address, String origin) {
    return new Server(id, name, address, true, List.of(), origin);
  }

  /** The same members with the ids from 1 on. */
  public static List<Server> numbered(List<Server> servers) {
    return IntStream.range(0, servers.size()).mapToObj(i -> servers.get(i).withId(i + 1)).toList();
  }

  public static long voters(List<Server> servers) {
    return servers.stream().filter(Server::voter).count();
  }

  /** Whether a text is harmless enough to be copied into the scenario as a name. */
  public static boolean isName(String text) {
    return text.matches("[\\w .-]{1,253}");
  }

  public Server withId(int other) {
    return new Server(other, name, address, voter, settings, origin);
  }

  public Server withSettings(List<Piece> others) {
    return new Server(id, name, address, voter, others, origin);
  }

  public boolean isCalled(String word) {
    return word.equalsIgnoreCase(name)
        || word.equals(String.valueOf(id))
        || address.filter(own -> own.isCalled(word)).isPresent();
  }

  /** Its name, and its host if that says more. */
  public String describe() {
    return address
        .filter(own -> !own.isCalled(name))
        .map(own -> name + " at " + own.host())
        .orElse(name);
  }
}
