package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Everything about a trial except the algorithm and the seed.
 *
 * @param members in ascending order of id
 * @param faults with one that names {@link Target.Word#EACH} replaced by its copies
 * @param initialLeader who leads a stable start; {@link Member#NOBODY} for a random voter
 * @param unevenLogs whether, at time zero, no two followers hold logs of the same length
 * @param durationNanos how long faults begin and per-trial figures count; 0 if the faults decide
 * @param stopWhenRecovered whether a trial with no duration ends once its faults have healed, all
 *     agree on a leader and, under a workload, a fresh write has been acknowledged
 * @param maxEvents the cap at which a trial stops and is reported as capped
 */
public record Setup(
    List<Member> members,
    Network network,
    List<Fault> faults,
    Procedure procedure,
    Start start,
    int initialLeader,
    boolean unevenLogs,
    long durationNanos,
    @Nullable Workload workload,
    boolean stopWhenRecovered,
    long maxEvents) {
  public static final int MAX_NODES = 2_000;
  public static final int MAX_FAULTS = 10_000;
  private static final int MAX_STEPS_TAKEN = 1_000_000;
  public static final long DEFAULT_MAX_EVENTS = 200_000_000;
  public static final long MAX_EVENTS_LIMIT = 10_000_000_000L;

  /** How a trial begins. */
  public enum Start {
    /** Long settled under a leader. */
    STABLE,
    /** Every node boots at time zero. */
    COLD
  }

  public Setup {
    members = members.stream().sorted(Comparator.comparingInt(Member::id)).toList();
    require(members.size() <= MAX_NODES, "nodes", "is above the limit of " + MAX_NODES);
    faults = copies(faults, members);
    require(members.stream().anyMatch(Member::voter), "nodes", "needs at least one voter");
    require(
        members.stream().mapToInt(Member::id).distinct().count() == members.size(),
        "nodes",
        "needs a different id for each node");
    require(
        initialLeader == Member.NOBODY
            || members.stream().anyMatch(member -> member.id() == initialLeader && member.voter()),
        "initialLeader",
        "must be the id of a voter");
    require(
        durationNanos >= 0 && durationNanos <= Time.LIMIT, "duration", "must be at most a year");
    require(
        maxEvents > 0 && maxEvents <= MAX_EVENTS_LIMIT,
        "maxEvents",
        "must be from 1 to " + MAX_EVENTS_LIMIT);
    List<String> sites = members.stream().map(Member::site).distinct().toList();
    sites.forEach(from -> sites.forEach(to -> network.distanceNanos(from, to)));
    if (workload != null) {
      workload.requireFits(members, network);
    }
    for (Fault fault : faults) {
      for (Target target : fault.effect().targets()) {
        requireKnown("faults", target, members);
      }
    }
    require(
        !procedure.recurs()
            || durationNanos / procedure.everyNanos() <= MAX_STEPS_TAKEN / procedure.steps().size(),
        "procedureEvery",
        "could make a trial take more steps than the limit of 1,000,000; lengthen it");
    for (Step step : procedure.steps()) {
      for (Target target : step.targets()) {
        requireKnown("procedure", target, members);
      }
    }
  }

  private static List<Fault> copies(List<Fault> faults, List<Member> members) {
    List<Fault> copies = new ArrayList<>();
    for (Fault fault : faults) {
      copies.addAll(fault.copiesFor(members));
      require(
          copies.size() <= MAX_FAULTS,
          "faults",
          "is above the limit of " + MAX_FAULTS + ", counting \"each\" once for every node");
    }
    return List.copyOf(copies);
  }

  private static void requireKnown(String key, Target target, List<Member> members) {
    if (target instanceof Target.Id node && members.stream().noneMatch(m -> m.id() == node.id())) {
      throw new InvalidSetting(key, "names node " + node.id() + ", which is not in nodes");
    }
    if (target instanceof Target.Site site
        && members.stream().noneMatch(m -> m.site().equals(site.name()))) {
      throw new InvalidSetting(key, "names site \"" + site.name() + "\", which no node has");
    }
  }

  /** Whether nothing but a duration, which this setup lacks, could end a trial usefully. */
  public boolean needsDuration() {
    return durationNanos == 0
        && (recursForEver()
            || (start == Start.STABLE
                && faults.isEmpty()
                && procedure.isEmpty()
                && !stopWhenRecovered));
  }

  /** Whether a fault or the procedure has no last occurrence. */
  public boolean recursForEver() {
    return procedure.recurs() || faults.stream().anyMatch(Fault::recursForEver);
  }

  public boolean hasWrites() {
    return workload != null && workload.hasWrites();
  }

  public Workload.@Nullable Sessions sessions() {
    return workload == null ? null : workload.sessions();
  }

  /** Voters 1 to {@code count} on a LAN, from a stable start. */
  public static Builder voters(int count) {
    return new Builder(
        IntStream.rangeClosed(1, count)
            .mapToObj(id -> new Member(id, "", Member.Role.VOTER, Host.DEFAULT))
            .toList());
  }

  public static Builder of(List<Member> members) {
    return new Builder(members);
  }

  public Builder toBuilder() {
    return of(members)
        .network(network)
        .faults(faults)
        .procedure(procedure)
        .start(start)
        .initialLeader(initialLeader)
        .unevenLogs(unevenLogs)
        .duration(durationNanos)
        .workload(workload)
        .stopWhenRecovered(stopWhenRecovered)
        .maxEvents(maxEvents);
  }

  /** Builds a setup from the defaults. */
  public static final class Builder {
    private final List<Member> members;
    private Network network = Network.LAN;
    private List<Fault> faults = List.of();
    private Procedure procedure = Procedure.NONE;
    private Start start = Start.STABLE;
    private int initialLeader = Member.NOBODY;
    private boolean unevenLogs;
    private long durationNanos;
    private @Nullable Workload workload;
    private boolean stopWhenRecovered;
    private long maxEvents = DEFAULT_MAX_EVENTS;

    private Builder(List<Member> members) {
      this.members = new ArrayList<>(members);
    }

    /** Adds observers, numbered on from the nodes that there are. */
    public Builder observers(int count) {
      return more(count, Member.Role.OBSERVER);
    }

    /** Adds spares, likewise. */
    public Builder spares(int count) {
      return more(count, Member.Role.SPARE);
    }

    private Builder more(int count, Member.Role role) {
      Member last = members.get(members.size() - 1);
      for (int i = 1; i <= count; i++) {
        members.add(new Member(last.id() + i, last.site(), role, last.host()));
      }
      return this;
    }

    /** Puts every node on such a host. */
    public Builder host(Host host) {
      members.replaceAll(member -> new Member(member.id(), member.site(), member.role(), host));
      return this;
    }

    public Builder network(Network network) {
      this.network = network;
      return this;
    }

    public Builder faults(Fault... faults) {
      return faults(List.of(faults));
    }

    public Builder faults(List<Fault> faults) {
      this.faults = faults;
      return this;
    }

    public Builder procedure(Step... steps) {
      return procedure(Procedure.of(steps));
    }

    public Builder procedure(Procedure procedure) {
      this.procedure = procedure;
      return this;
    }

    public Builder start(Start start) {
      this.start = start;
      return this;
    }

    public Builder initialLeader(int id) {
      this.initialLeader = id;
      return this;
    }

    public Builder unevenLogs(boolean uneven) {
      this.unevenLogs = uneven;
      return this;
    }

    public Builder duration(long nanos) {
      this.durationNanos = nanos;
      return this;
    }

    public Builder workload(@Nullable Workload workload) {
      this.workload = workload;
      return this;
    }

    public Builder stopWhenRecovered(boolean stop) {
      this.stopWhenRecovered = stop;
      return this;
    }

    public Builder maxEvents(long cap) {
      this.maxEvents = cap;
      return this;
    }

    public Setup build() {
      return new Setup(
          members,
          network,
          faults,
          procedure,
          start,
          initialLeader,
          unevenLogs,
          durationNanos,
          workload,
          stopWhenRecovered,
          maxEvents);
    }
  }
}
