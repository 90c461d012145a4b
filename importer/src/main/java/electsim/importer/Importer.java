package electsim.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.RealCluster;
import electsim.importer.cluster.Server;
import electsim.importer.measured.FsyncHistogram;
import electsim.importer.measured.Latency;
import electsim.importer.measured.Sites;
import electsim.importer.wrapping.Shelf;
import electsim.importer.wrapping.Unreadable;
import electsim.importer.wrapping.Warnings;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.ValueParser;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a scenario from the files of a real cluster. */
public final class Importer {
  private static final int WRITES_PER_SECOND = 5;

  /**
   * The outcome of an import.
   *
   * @param scenario JSON that needs no other file, with a comment on where each value came from
   * @param json the same without the comments
   * @param warnings the assumptions most worth checking, which head the scenario too
   */
  public record Imported(String scenario, JsonNode json, List<String> warnings) {}

  private Importer() {}

  /**
   * Reads the files, in any order; each is known by its content.
   *
   * @throws electsim.scenarios.input.BadInput if a file cannot be understood, or the files disagree
   */
  public static Imported read(List<Path> files, ImportOptions options) {
    return read(Shelf.DISK, files, options);
  }

  /**
   * Reads texts by their names, and opens no file. One that a text names is looked for among the
   * others.
   *
   * @throws electsim.scenarios.input.BadInput as {@link #read(List, ImportOptions)} does
   */
  public static Imported readTexts(Map<String, String> textsByName, ImportOptions options) {
    Map<Path, String> texts = new LinkedHashMap<>();
    try {
      textsByName.forEach((name, text) -> texts.put(Path.of(name), text));
    } catch (InvalidPathException e) {
      throw new BadInput("a file's name is not valid: " + e.getReason());
    }
    return read(Shelf.of(texts), List.copyOf(texts.keySet()), options);
  }

  private static Imported read(Shelf shelf, List<Path> files, ImportOptions options) {
    try {
      return scenario(shelf, files, options);
    } catch (Unreadable e) {
      throw Systems.refusal(String.valueOf(e.getMessage()), e.text());
    }
  }

  private static Imported scenario(Shelf shelf, List<Path> files, ImportOptions options) {
    Warnings warnings = new Warnings();
    Inputs inputs = new Inputs(shelf, files, warnings);
    RealCluster cluster = inputs.cluster(options);
    Sites sites = new Sites(cluster.servers(), options.sites(), inputs.table());
    sites.warnOfImplausible(warnings);

    List<Piece> fields =
        List.of(
            Piece.value("name", title(cluster, sites)),
            Piece.list("nodes", cluster.servers().stream().map(s -> node(s, sites)).toList(), ""),
            Piece.list("algorithms", List.of(algorithm(cluster)), ""),
            network(inputs, sites, warnings),
            host(inputs, warnings),
            workload(),
            Piece.list("faults", List.of(fault()), ""),
            variants(sites));
    String scenario = Piece.object(Piece.UNNAMED, fields, heading(warnings)).render();
    return new Imported(scenario, checked(scenario, files), warnings.all());
  }

  /** The algorithms know which values their real systems refuse. The fault lies in the files. */
  private static JsonNode checked(String scenario, List<Path> files) {
    String source = files.stream().map(Path::toString).collect(joining(", "));
    JsonNode json = ValueParser.parse(scenario.getBytes(UTF_8), source).json();
    Draft.of(json, source, Catalog.installed()).check();
    return json;
  }

  private static String heading(Warnings warnings) {
    return "Made by electsim import. Each value is marked as read from a file or as assumed.\n"
        + warnings.all().stream().map(warning -> "Check: " + warning + ".").collect(joining("\n"));
  }

  private static String title(RealCluster cluster, Sites sites) {
    long observers = cluster.servers().size() - cluster.voters();
    int places = sites.names().size();
    return cluster.system()
        + ", "
        + count(cluster.voters(), "voter")
        + (observers > 0 ? " and " + count(observers, "observer") : "")
        + (places > 1 ? " in " + count(places, "site") : "");
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static Piece node(Server server, Sites sites) {
    List<Piece> fields = new ArrayList<>(List.of(Piece.value("id", server.id())));
    sites.of(server).ifPresent(site -> fields.add(Piece.value("site", site)));
    if (!server.voter()) {
      fields.add(Piece.value("role", "observer"));
    }
    if (!server.settings().isEmpty()) {
      fields.add(Piece.inline("settings", server.settings(), ""));
    }
    return Piece.inline(Piece.UNNAMED, fields, server.describe() + ", " + server.origin());
  }

  private static Piece algorithm(RealCluster cluster) {
    List<Piece> fields = new ArrayList<>(List.of(Piece.value("type", cluster.type())));
    fields.addAll(cluster.settings());
    return Piece.object(Piece.UNNAMED, fields, "");
  }

  private static Piece network(Inputs inputs, Sites sites, Warnings warnings) {
    if (sites.names().size() > 1 && sites.nearestMs().isEmpty()) {
      warnings.add("without a round-trip table, members are as close across sites as within one");
    }
    List<Piece> fields =
        new ArrayList<>(Latency.fields(inputs.pings(), sites.nearestMs(), warnings));
    sites.rtt().ifPresent(fields::add);
    return Piece.object("network", fields, "");
  }

  private static Piece host(Inputs inputs, Warnings warnings) {
    return Piece.object(
        "host",
        List.of(
            Piece.value("processing", "20us", Piece.assumed("an idle server, per message")),
            FsyncHistogram.fsync(inputs.histograms(), warnings)),
        "");
  }

  private static Piece workload() {
    return Piece.inline(
        "workload",
        List.of(Piece.value("writesPerSecond", WRITES_PER_SECOND)),
        Piece.assumed("light, since no real cluster is idle"));
  }

  private static Piece rollingRestart() {
    Piece step =
        Piece.inline(
            Piece.UNNAMED, List.of(Piece.value("do", "restart"), Piece.value("target", "all")), "");
    return Piece.inline(
        "rolling restart",
        List.of(
            Piece.value("faults.0", NullNode.getInstance()),
            Piece.value("procedure", List.of(step))),
        "Each member in turn is shut down for 5 s, the leader last, and then catches up.");
  }

  private static Piece fault() {
    return Piece.inline(
        Piece.UNNAMED, List.of(Piece.value("type", "kill"), Piece.value("target", "leader")), "");
  }

  private static Piece variants(Sites sites) {
    Piece crash = Piece.value("faults.0.type", "crash");
    List<Piece> variants = new ArrayList<>();
    variants.add(
        Piece.inline(
            "killed leader",
            List.of(Piece.value("faults.0.type", "kill")),
            "its process dies, so its sockets close"));
    variants.add(Piece.inline("silent leader", List.of(crash), "its host dies without a word"));
    variants.add(rollingRestart());
    List<String> names = sites.names().size() > 1 ? sites.names() : List.of();
    for (String site : names) {
      variants.add(
          Piece.inline(
              "loss of " + site,
              List.of(crash, Piece.value("faults.0.target", "site:" + site)),
              site.equals(names.get(0))
                  ? "Losing a site is an outage only in the trials in which the leader or its quorum goes too."
                  : ""));
    }
    return Piece.object("variants", variants, "");
  }
}
