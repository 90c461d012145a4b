package electsim.importer.cluster;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a member listens. It is only ever a name: nothing is resolved or contacted.
 *
 * @param port empty if none is given
 */
public record Address(String host, String port) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?:\\w+://)?(?:\\[(?<v6>[\\w:.%]{2,60})]|(?<host>[\\w.-]{1,253}))"
              + "(?::(?<port>\\d+)(?:-\\d+)?|\\[\\d+-\\d+])?/?");

  /** Reads a URL, a {@code host:port} or a host. */
  public static Optional<Address> parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    String host = parts.group("v6") != null ? parts.group("v6") : parts.group("host");
    String port = parts.group("port");
    return Optional.of(new Address(host.toLowerCase(Locale.ROOT), port == null ? "" : port));
  }

  /** True of the address by which a server means "every interface of mine". */
  public boolean isWildcard() {
    return host.matches("0|0\\.0\\.0\\.0|[0:]{2,}");
  }

  /** The same address, but with no port if it has the usual one. */
  public Address without(String usualPort) {
    return port.equals(usualPort) ? new Address(host, "") : this;
  }

  public boolean isNumeric() {
    return host.contains(":") || host.matches("[\\d.]+");
  }

  /** Whether {@code name} is this host, with or without its domain. */
  public boolean isCalled(String name) {
    String other = name.toLowerCase(Locale.ROOT);
    return other.equals(host)
        || other.equals(toString())
        || (!isNumeric() && (host.startsWith(other + ".") || other.startsWith(host + ".")));
  }

  @Override
  public String toString() {
    return port.isEmpty() ? host : (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
