package electsim.workbench;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import electsim.scenarios.Catalog;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The workbench's server, which listens on this machine alone. */
public final class Workbench implements AutoCloseable {
  public static final Duration TIME_LIMIT = Duration.ofMinutes(5);

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:;"
          + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  /**
   * How to serve.
   *
   * @param scenario the file to begin with
   * @param port 0 for any that is free
   * @param timeLimit after which the work on one request is stopped
   * @param faults hears of faults in electsim or in a plugin
   */
  public record Options(
      Path scenario,
      Catalog catalog,
      int port,
      int threads,
      Duration timeLimit,
      Consumer<Throwable> faults) {}

  private final ExecutorService pool = Executors.newCachedThreadPool(Workbench::daemon);
  private final Map<String, Assets.Asset> assets = Assets.all();
  private final Operations operations;
  private final Jobs jobs;
  private final HttpServer server;
  private final Gate gate;

  private Workbench(Options options) {
    operations = new Operations(options.scenario(), options.catalog(), options.threads());
    jobs = new Jobs(pool, options.timeLimit(), options.faults());
    server = bind(options.port());
    gate = new Gate(server.getAddress().getPort());
  }

  /**
   * Reads the scenario, and begins to serve.
   *
   * @throws BadInput if the scenario is bad, or the port cannot be had
   */
  public static Workbench start(Options options) {
    Workbench workbench = new Workbench(options);
    workbench.server.createContext("/", workbench::handle);
    workbench.server.setExecutor(workbench.pool);
    workbench.server.start();
    return workbench;
  }

  /** Makes the first result come sooner, if it is not asked for at once. */
  public static void warmUp() {
    Comparer.warmUp();
  }

  /** The page's address, which holds the token. */
  public URI address() {
    return gate.address();
  }

  @Override
  public void close() {
    server.stop(0);
    pool.shutdownNow();
  }

  private static HttpServer bind(int port) {
    if (port < 0 || port > 65_535) {
      throw new BadInput("--port must be from 0 to 65535, not " + port);
    }
    // Or each small answer would wait 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      return HttpServer.create(
          new InetSocketAddress(InetAddress.getAllByName(Gate.LOOPBACK)[0], port), 0);
    } catch (IOException e) {
      throw new BadInput(
          "cannot listen on port %s (%s); give another, or leave --port out for a free one"
              .formatted(port, e.getMessage()));
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "workbench");
    thread.setDaemon(true);
    return thread;
  }

  private void handle(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Security-Policy", POLICY);
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    try (exchange) {
      try {
        route(exchange, gate.admit(exchange));
      } catch (Refusal refusal) {
        send(exchange, refusal.status(), "text/plain", refusal.getMessage() + "\n");
      }
    }
  }

  private void route(HttpExchange exchange, String name) throws IOException {
    Assets.Asset asset = assets.get(name);
    Operation operation = operations.named(name);
    if (asset != null) {
      requireMethod(exchange, "GET");
      send(exchange, HTTP_OK, asset.type(), asset.text());
    } else if (operation != null) {
      requireMethod(exchange, "POST");
      JsonNode request = read(exchange.getRequestBody());
      jobs.run(request.path("lane").asText(), reply -> operation.run(request, reply), exchange);
    } else {
      throw new Refusal(HTTP_NOT_FOUND, "There is no such page.");
    }
  }

  private static void requireMethod(HttpExchange exchange, String method) {
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      throw new Refusal(HTTP_BAD_METHOD, "This address takes only " + method + ".");
    }
  }

  private static JsonNode read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(Limits.REQUEST_BYTES + 1);
    if (bytes.length > Limits.REQUEST_BYTES) {
      // A browser that is cut off while it still sends never reads why.
      body.transferTo(OutputStream.nullOutputStream());
      throw new Refusal(HTTP_ENTITY_TOO_LARGE, Limits.TOO_LARGE);
    }
    try {
      return Json.MAPPER.readTree(bytes);
    } catch (JsonProcessingException e) {
      throw new Refusal(HTTP_BAD_REQUEST, "The request is not JSON.");
    }
  }

  private static void send(HttpExchange exchange, int status, String type, String text)
      throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    boolean bodiless = exchange.getRequestMethod().equals("HEAD");
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.sendResponseHeaders(status, bodiless ? -1 : bytes.length);
    if (!bodiless) {
      exchange.getResponseBody().write(bytes);
    }
  }
}
