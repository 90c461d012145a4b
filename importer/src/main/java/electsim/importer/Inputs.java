package electsim.importer;

import static java.util.stream.Collectors.joining;

import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Listing;
import electsim.importer.cluster.RealCluster;
import electsim.importer.cluster.Server;
import electsim.importer.cluster.SystemReader;
import electsim.importer.measured.FsyncHistogram;
import electsim.importer.measured.Mtr;
import electsim.importer.measured.Ping;
import electsim.importer.measured.PingOutput;
import electsim.importer.measured.Sites;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Shelf;
import electsim.importer.wrapping.Unreadable;
import electsim.importer.wrapping.Unwrapped;
import electsim.importer.wrapping.Warnings;
import electsim.importer.wrapping.Wrapping;
import electsim.scenarios.format.RttTable;
import electsim.scenarios.input.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that were given, sorted by what they are. */
final class Inputs {
  private final Warnings warnings;
  private final List<GivenFile> configurations = new ArrayList<>();
  private final List<Ping> pings = new ArrayList<>();
  private final List<GivenFile> histograms = new ArrayList<>();
  private final List<GivenFile> tables = new ArrayList<>();

  /** The output of commands that list members. */
  private final List<GivenFile> listings = new ArrayList<>();

  Inputs(Shelf shelf, List<Path> files, Warnings warnings) {
    this.warnings = warnings;
    files.stream().distinct().map(path -> GivenFile.read(shelf, path)).forEach(this::add);
  }

  private void add(GivenFile file) {
    if (FsyncHistogram.isIn(file)) {
      histograms.add(file);
    } else if (Mtr.isIn(file)) {
      pings.addAll(Mtr.read(file));
    } else if (PingOutput.isIn(file)) {
      pings.addAll(PingOutput.read(file));
    } else {
      Unwrapped.requireSmall(file);
      if (!listers(file).isEmpty()) {
        listings.add(file);
      } else {
        (Wrapping.of(file) == Wrapping.TABLE ? tables : configurations).add(file);
      }
    }
  }

  private static List<SystemReader> listers(GivenFile file) {
    return Systems.ALL.stream().filter(system -> system.members(file).isPresent()).toList();
  }

  RealCluster cluster(ImportOptions options) {
    Configurations found = new Configurations(configurations, warnings);
    SystemReader system = system(found, options);
    Evidence evidence =
        new Evidence(
            system.signs(),
            found.of(system),
            options.voters(),
            listed(system),
            options.parsedRelease(warnings),
            options.system().orElse("").toLowerCase(Locale.ROOT),
            warnings);
    if (evidence.configs().isEmpty()) {
      warnings.add("only the members are given, so every setting is taken to be the default");
    }
    try {
      RealCluster cluster = system.read(evidence);
      checkCount(cluster, evidence);
      return cluster;
    } catch (Unreadable e) {
      throw Systems.refusal(String.valueOf(e.getMessage()), system);
    }
  }

  private SystemReader system(Configurations found, ImportOptions options) {
    List<SystemReader> systems = new ArrayList<>(found.systems());
    if (systems.isEmpty() && !listings.isEmpty()) {
      systems.addAll(listers(listings.get(0)));
    }
    options.system().map(Systems::named).ifPresent(named -> systems.retainAll(List.of(named)));
    if (systems.isEmpty()) {
      found.explainAbsence();
      throw new BadInput(
          "no file describes a cluster of "
              + options.system().orElse(Systems.names())
              + tables.stream()
                  .map(file -> " (" + file.name() + " seems to be a table)")
                  .collect(joining())
              + "; give a server's configuration too");
    }
    if (systems.size() > 1) {
      throw new BadInput(
          "%s may be of different systems, %s; import one cluster at a time, or choose with --system"
              .formatted(
                  Stream.concat(configurations.stream(), listings.stream())
                      .map(GivenFile::name)
                      .collect(joining(", ")),
                  systems.stream().map(each -> each.signs().name()).collect(joining(" and "))));
    }
    return systems.get(0);
  }

  private List<Server> listed(SystemReader system) {
    if (listings.isEmpty()) {
      return List.of();
    }
    GivenFile file = listings.get(0);
    if (listings.size() > 1) {
      throw new BadInput(
          file.name() + " and " + listings.get(1).name() + " both list members; give the newer");
    }
    List<Server> members =
        system
            .members(file)
            .orElseThrow(
                () -> file.bad("lists members of another system than " + system.signs().name()));
    if (Server.voters(members) == 0
        || members.stream().map(Server::describe).distinct().count() < members.size()) {
      throw Listing.damaged(file);
    }
    return members;
  }

  /** More containers than members means that the list of members is somewhere else, or short. */
  private void checkCount(RealCluster cluster, Evidence evidence) {
    List<Config> containers =
        evidence.configs().stream().filter(each -> !each.hosts().isEmpty()).toList();
    long started = containers.stream().map(Config::hosts).distinct().count();
    if (started <= cluster.servers().size() || !evidence.members(List::of).isEmpty()) {
      return;
    }
    String problem =
        "%s servers are started, but their settings show a cluster of %s; %s"
            .formatted(started, cluster.servers().size(), evidence.howToListMembers());
    if (cluster.servers().size() == 1) {
      throw containers.get(0).file().bad(problem);
    }
    warnings.add(problem);
  }

  List<Ping> pings() {
    return pings;
  }

  List<GivenFile> histograms() {
    return histograms;
  }

  Optional<Sites.Table> table() {
    if (tables.size() > 1) {
      throw new BadInput(
          tables.get(0).name()
              + " and "
              + tables.get(1).name()
              + " both look like round-trip tables; give one");
    }
    return tables.stream()
        .findFirst()
        .map(file -> new Sites.Table(file.name(), RttTable.parse(file.name(), file.text())));
  }
}
