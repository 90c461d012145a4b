package electsim.importer.measured;

import static java.util.stream.Collectors.joining;

import electsim.core.model.Time;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.Server;
import electsim.importer.wrapping.Warnings;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Nearest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Where the members stand, and the round trips between those places. */
public final class Sites {
  private static final long LEAST_BETWEEN_HOSTS = 20 * Time.MICROSECOND;
  private static final long LEAST_BETWEEN_SITES = 400 * Time.MICROSECOND;

  private final Map<Server, String> places = new LinkedHashMap<>();

  /** In nanoseconds, between the sites in use; empty without a table. */
  private final Map<String, Map<String, Long>> roundTrips = new LinkedHashMap<>();

  private final Optional<Table> table;

  /** A round-trip table, and the name of its file. */
  public record Table(String source, Map<String, Map<String, Long>> nanos) {
    Stream<String> names() {
      return Stream.concat(
              nanos.keySet().stream(),
              nanos.values().stream().flatMap(row -> row.keySet().stream()))
          .distinct();
    }

    Optional<Long> between(String from, String to) {
      return Optional.ofNullable(nanos.getOrDefault(from, Map.of()).get(to));
    }
  }

  public Sites(List<Server> servers, List<String> assignments, Optional<Table> table) {
    this.table = table;
    assignments.forEach(assignment -> assign(servers, assignment));
    if (places.isEmpty()) {
      table.ifPresent(known -> servers.forEach(server -> placeByOwnName(server, known)));
    }
    if (places.size() < servers.size() && (table.isPresent() || !places.isEmpty())) {
      throw new BadInput(
          table.map(known -> known.source() + " gives round trips between sites, but ").orElse("")
              + "these members have no site: "
              + describe(servers.stream().filter(server -> !places.containsKey(server)))
              + ". Place each with --site HOST=NAME");
    }
    table.ifPresent(this::lookUpRoundTrips);
  }

  private void assign(List<Server> servers, String assignment) {
    String[] hostAndSite = assignment.split("=", 2);
    if (hostAndSite.length < 2 || hostAndSite[1].isBlank()) {
      throw new BadInput("--site " + assignment + " is not of the form HOST=NAME");
    }
    String host = hostAndSite[0].strip();
    String site = spelling(hostAndSite[1].strip());
    List<Server> named = servers.stream().filter(server -> server.isCalled(host)).toList();
    if (named.isEmpty()) {
      throw new BadInput(
          "--site names " + host + ", but the members are " + describe(servers.stream()));
    }
    for (Server server : named) {
      String earlier = places.put(server, site);
      if (earlier != null && !earlier.equals(site)) {
        throw new BadInput(
            "--site puts " + server.describe() + " in both " + earlier + " and " + site);
      }
    }
  }

  /** A table may be of the hosts themselves, and then each is its own site. */
  private void placeByOwnName(Server server, Table known) {
    known.names().filter(server::isCalled).findFirst().ifPresent(name -> places.put(server, name));
  }

  /** The site's name as the table or an earlier --site spells it, so eastus finds East US. */
  private String spelling(String site) {
    List<String> known = table.map(own -> own.names().toList()).orElse(names());
    Optional<String> match =
        known.contains(site)
            ? Optional.of(site)
            : known.stream().filter(name -> letters(name).equals(letters(site))).findFirst();
    if (match.isEmpty() && table.isPresent()) {
      throw new BadInput(
          table.get().source() + " has no site \"" + site + "\"; " + Nearest.advice(site, known));
    }
    return match.orElse(site);
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
  }

  private static String describe(Stream<Server> servers) {
    return servers.map(Server::describe).collect(joining(", "));
  }

  private void lookUpRoundTrips(Table known) {
    List<String> sites = names();
    for (String from : sites) {
      for (String to : sites) {
        Optional<Long> nanos = known.between(from, to);
        if (nanos.isPresent()) {
          roundTrips.computeIfAbsent(from, site -> new LinkedHashMap<>()).put(to, nanos.get());
        } else if (!from.equals(to) && known.between(to, from).isEmpty()) {
          throw new BadInput(
              known.source()
                  + " has no round trip between "
                  + from
                  + " and "
                  + to
                  + " (a blank or a zero is none); add one");
        }
      }
    }
  }

  /** The sites in use, in the order of their first members. */
  public List<String> names() {
    return places.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Comparator.comparingInt(Server::id)))
        .map(Map.Entry::getValue)
        .distinct()
        .toList();
  }

  public Optional<String> of(Server server) {
    return Optional.ofNullable(places.get(server));
  }

  /** The shortest round trip between two sites. */
  public OptionalDouble nearestMs() {
    return roundTrips.entrySet().stream()
        .flatMap(
            row ->
                row.getValue().entrySet().stream().filter(to -> !to.getKey().equals(row.getKey())))
        .mapToDouble(to -> Time.toMillis((double) to.getValue()))
        .min();
  }

  /** Queries the round trips that suggest a table in another unit than the one it was read in. */
  public void warnOfImplausible(Warnings warnings) {
    boolean areHosts =
        places.entrySet().stream().allMatch(each -> each.getKey().isCalled(each.getValue()));
    long least = areHosts ? LEAST_BETWEEN_HOSTS : LEAST_BETWEEN_SITES;
    for (String from : roundTrips.keySet()) {
      for (Map.Entry<String, Long> to : roundTrips.getOrDefault(from, Map.of()).entrySet()) {
        if (!from.equals(to.getKey())
            && (to.getValue() < least || to.getValue() > Latency.MOST_ON_EARTH)) {
          warnings.add(
              "%s gives %s from %s to %s, which is implausible; bare numbers are read as milliseconds, so name any other unit in the header, as in \"rtt (s)\""
                  .formatted(
                      table.orElseThrow().source(), Time.format(to.getValue()), from, to.getKey()));
          return;
        }
      }
    }
  }

  /** The network's {@code rtt}, written out so that the scenario needs no other file. */
  public Optional<Piece> rtt() {
    List<Piece> rows = new ArrayList<>();
    roundTrips.forEach(
        (from, row) -> {
          List<Piece> cells = new ArrayList<>();
          row.forEach((to, nanos) -> cells.add(Piece.value(to, Time.format(nanos))));
          rows.add(Piece.inline(from, cells, ""));
        });
    return table
        .filter(known -> !rows.isEmpty())
        .map(
            known ->
                Piece.object(
                    "rtt", rows, Piece.read(known.source()) + "; half adds to the latency"));
  }
}
