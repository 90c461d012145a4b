package electsim.scenarios.stats;

import static electsim.core.model.Member.NOBODY;
import static electsim.core.model.Time.MILLISECOND;
import static java.util.stream.Collectors.groupingBy;

import electsim.core.result.ProcedureFigures;
import electsim.core.result.ProcedureFigures.ClientCost;
import electsim.core.result.ProcedureFigures.Stuck;
import electsim.core.result.ProcedureFigures.Turn;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.ProcedureResult.Mishap;
import electsim.scenarios.results.ProcedureResult.Tolerance;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Adds up what became of a procedure, turn by turn. */
final class ProcedureTally implements Serializable {
  private static final long serialVersionUID = 1;

  private final Histogram duration = new Histogram();
  private final Tolerances tolerances = new Tolerances();
  private final Mishaps stuckAt = new Mishaps();
  private final Mishaps remarks = new Mishaps();
  private final Map<Long, TurnTally> turns = new TreeMap<>();
  private long completed;
  private long stuck;

  void add(long trial, ProcedureFigures figures) {
    completed += figures.completed() ? 1 : 0;
    duration.addAll(figures.roundNanos(), Long::longValue);
    figures.turns().stream().mapToInt(Turn::tolerance).min().ifPresent(tolerances::add);
    Stuck where = figures.stuck();
    if (where != null) {
      stuck++;
      stuckAt.add(new Mishap(where.step(), where.action(), where.reason(), 1, trial));
    }
    Set<String> said = new HashSet<>();
    for (Turn turn : figures.turns()) {
      Mishap remark = new Mishap(turn.step(), turn.action(), turn.remark(), 1, trial);
      if (!turn.remark().isEmpty() && said.add(Mishaps.kindOf(remark))) {
        remarks.add(remark);
      }
    }
    figures.turns().stream()
        .collect(groupingBy(turn -> (long) turn.step() << Integer.SIZE | turn.place()))
        .forEach((key, rounds) -> at(key, rounds.get(0).verb()).add(rounds));
  }

  private TurnTally at(long key, String verb) {
    return turns.computeIfAbsent(
        key, any -> new TurnTally((int) (key >> Integer.SIZE), (int) key, verb));
  }

  void merge(ProcedureTally other) {
    completed += other.completed;
    stuck += other.stuck;
    duration.merge(other.duration);
    tolerances.merge(other.tolerances);
    stuckAt.merge(other.stuckAt);
    remarks.merge(other.remarks);
    other.turns.forEach((key, turn) -> at(key, turn.verb).merge(turn));
  }

  ProcedureResult result(List<Percentile> further) {
    return new ProcedureResult(
        completed,
        stuck,
        duration.statistic(MILLISECOND, further),
        tolerances.result(),
        stuckAt.result(),
        remarks.result(),
        turns.values().stream().map(turn -> turn.result(further)).toList());
  }

  private static final class TurnTally implements Serializable {
    private static final long serialVersionUID = 1;

    private final int step;
    private final int place;
    private final String verb;
    private final Set<Integer> nodes = new TreeSet<>();
    private final Histogram begin = new Histogram();
    private final Histogram end = new Histogram();
    private final Histogram unavailable = new Histogram();
    private final Histogram clientOutage = new Histogram();
    private final Histogram failedRequests = new Histogram();
    private final Tolerances tolerances = new Tolerances();
    private long led;

    TurnTally(int step, int place, String verb) {
      this.step = step;
      this.place = place;
      this.verb = verb;
    }

    /** Takes this turn of each of one trial's rounds. */
    void add(List<Turn> rounds) {
      begin.addAll(rounds, Turn::beginNanos);
      end.addAll(rounds, Turn::endNanos);
      unavailable.addAll(rounds, Turn::unavailableNanos);
      List<ClientCost> costs = rounds.stream().map(Turn::clients).filter(Objects::nonNull).toList();
      clientOutage.addAll(costs, ClientCost::outageNanos);
      failedRequests.addAll(costs, ClientCost::failedRequests);
      for (Turn turn : rounds) {
        if (turn.node() != NOBODY) {
          nodes.add(turn.node());
        }
        led += turn.led() ? 1 : 0;
        tolerances.add(turn.tolerance());
      }
    }

    void merge(TurnTally other) {
      nodes.addAll(other.nodes);
      begin.merge(other.begin);
      end.merge(other.end);
      unavailable.merge(other.unavailable);
      clientOutage.merge(other.clientOutage);
      failedRequests.merge(other.failedRequests);
      tolerances.merge(other.tolerances);
      led += other.led;
    }

    ProcedureResult.Turn result(List<Percentile> further) {
      boolean hasClients = clientOutage.count() > 0;
      return new ProcedureResult.Turn(
          step,
          place,
          verb,
          List.copyOf(nodes),
          led,
          begin.statistic(MILLISECOND, further),
          end.statistic(MILLISECOND, further),
          unavailable.statistic(MILLISECOND, further),
          hasClients ? clientOutage.statistic(MILLISECOND, further) : null,
          hasClients ? failedRequests.statistic(1, further) : null,
          tolerances.result());
    }
  }

  private static final class Tolerances implements Serializable {
    private static final long serialVersionUID = 1;

    private final TreeMap<Integer, Long> counts = new TreeMap<>();

    void add(int tolerance) {
      counts.merge(tolerance, 1L, Long::sum);
    }

    void merge(Tolerances other) {
      other.counts.forEach((tolerance, count) -> counts.merge(tolerance, count, Long::sum));
    }

    Tolerance result() {
      long toMedian = (counts.values().stream().mapToLong(Long::longValue).sum() + 1) / 2;
      for (Map.Entry<Integer, Long> entry : counts.entrySet()) {
        toMedian -= entry.getValue();
        if (toMedian <= 0) {
          return new Tolerance(counts.firstKey(), entry.getKey());
        }
      }
      return new Tolerance(null, null);
    }
  }

  /** Counts as one the reasons that differ only in their numbers, so that memory is bounded. */
  private static final class Mishaps implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<String, Mishap> byKind = new TreeMap<>();

    static String kindOf(Mishap mishap) {
      return mishap.step() + " " + mishap.reason().replaceAll("\\d+", "0");
    }

    void add(Mishap mishap) {
      byKind.merge(kindOf(mishap), mishap, Mishaps::sum);
    }

    private static Mishap sum(Mishap one, Mishap other) {
      Mishap first = one.firstTrial() < other.firstTrial() ? one : other;
      long trials = one.trials() + other.trials();
      return new Mishap(first.step(), first.action(), first.reason(), trials, first.firstTrial());
    }

    void merge(Mishaps other) {
      other.byKind.values().forEach(this::add);
    }

    List<Mishap> result() {
      return byKind.values().stream()
          .sorted(Comparator.comparingLong(Mishap::trials).reversed())
          .toList();
    }
  }
}
