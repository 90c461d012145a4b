package electsim.workbench;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Lets in only the page whose address was printed. The token keeps out the machine's other users.
 * The headers keep out other sites in the same browser, even under a name that leads here.
 */
final class Gate {
  static final String LOOPBACK = "127.0.0.1";

  private static final int TOKEN_BYTES = 16;

  private final List<String> hosts;
  private final String root;

  Gate(int port) {
    String suffix = port == 80 ? "" : ":" + port;
    hosts = List.of(LOOPBACK + suffix, "localhost" + suffix);
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    root = "/" + HexFormat.of().formatHex(token) + "/";
  }

  URI address() {
    return URI.create("http://" + hosts.get(0) + root);
  }

  /** Gives the name of what is asked for, which is the path after the token. */
  String admit(HttpExchange exchange) {
    String host = String.join(",", values(exchange, "Host")).toLowerCase(Locale.ROOT);
    if (!hosts.contains(host)) {
      throw new Refusal(HTTP_FORBIDDEN, "The Host must be " + String.join(" or ", hosts) + ".");
    }
    if (!values(exchange, "Origin").stream().allMatch(("http://" + host)::equals)) {
      throw new Refusal(HTTP_FORBIDDEN, "The request's Origin is another site.");
    }
    String path = Objects.toString(exchange.getRequestURI().getRawPath(), "");
    String start = path.substring(0, Math.min(path.length(), root.length()));
    if (!MessageDigest.isEqual(root.getBytes(UTF_8), start.getBytes(UTF_8))) {
      throw new Refusal(
          HTTP_FORBIDDEN,
          "The token is wrong or missing. Open the whole address that \"electsim serve\" printed.");
    }
    return path.substring(root.length());
  }

  private static List<String> values(HttpExchange exchange, String header) {
    return exchange.getRequestHeaders().getOrDefault(header, List.of());
  }
}
