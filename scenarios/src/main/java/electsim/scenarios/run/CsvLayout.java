package electsim.scenarios.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.core.model.Member;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.result.Violation;
import electsim.scenarios.Case;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Csv;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns of {@code trials.csv} and {@code outages.csv}. There may be millions of rows. */
final class CsvLayout {
  /** A whole number, or nanoseconds that are shown as milliseconds if the name ends in "Ms". */
  private record Column<T>(String name, boolean isTime, ToLongFunction<T> figure) {
    Column(String name, ToLongFunction<T> figure) {
      this(name, name.endsWith("Ms"), figure);
    }
  }

  private static final List<Column<Outage>> OUTAGE =
      List.of(
          new Column<>("startMs", Outage::startNanos),
          new Column<>("detectedMs", Outage::detectedNanos),
          new Column<>("firstElectedMs", Outage::firstElectedNanos),
          new Column<>("electedMs", Outage::electedNanos),
          new Column<>("servingMs", Outage::servingNanos),
          new Column<>("agreedMs", Outage::agreedNanos),
          new Column<>("electionMs", Outage::electionNanos),
          new Column<>("syncMs", Outage::syncNanos),
          new Column<>("electionMessages", Outage::electionMessages),
          new Column<>("rounds", Outage::rounds),
          new Column<>("winner", o -> o.winner() == Member.NOBODY ? Outage.ABSENT : o.winner()));

  private static final List<Column<Trial>> TRIAL =
      List.of(
          new Column<>("simulatedMs", Trial::simulatedNanos),
          new Column<>("events", Trial::events),
          new Column<>("messages", t -> t.traffic().messages()),
          new Column<>("packets", t -> t.traffic().packets()),
          new Column<>("outages", t -> t.outages().size()),
          new Column<>("unfinished", CsvLayout::unfinished),
          new Column<>("leaderChanges", t -> t.leadership().leaderChanges()),
          new Column<>("needlessElections", t -> t.leadership().needlessElections()),
          new Column<>("unavailableMs", t -> t.leadership().unavailableNanos()),
          new Column<>("splitBrainMs", t -> t.leadership().splitBrainNanos()),
          new Column<>("staleLeaderMs", t -> t.leadership().staleLeaderNanos()),
          column(Violation.SPLIT_BRAIN),
          column(Violation.SPLIT_BRAIN_AT_END),
          column(Violation.TWO_LEADERS_IN_TERM),
          column(Violation.LOST_WRITES),
          new Column<>("acknowledgedWrites", Trial::acknowledgedWrites),
          new Column<>("skippedFaults", Trial::skippedFaults),
          new Column<>("capped", t -> t.capped() ? 1 : 0),
          column(Violation.DIVERGED_LOGS),
          new Column<>(
              "interruptionMs", t -> t.requests() == null ? Outage.ABSENT : t.interruptionNanos()));

  private static final String NO_OUTAGE = ",".repeat(OUTAGE.size());

  private final List<String> sweptPaths;

  CsvLayout(Collection<String> sweptPaths) {
    this.sweptPaths = List.copyOf(sweptPaths);
  }

  private static Column<Trial> column(Violation violation) {
    return new Column<>(violation.key(), trial -> trial.violations().has(violation) ? 1 : 0);
  }

  byte[] trialsHeader() {
    return header(Stream.concat(names(OUTAGE), names(TRIAL)));
  }

  byte[] outagesHeader() {
    return header(
        Stream.of(Stream.of("outage"), names(OUTAGE), Stream.of("unfinished", "fault"))
            .flatMap(names -> names));
  }

  private static <T> Stream<String> names(List<Column<T>> columns) {
    return columns.stream().map(Column::name);
  }

  private byte[] header(Stream<String> figures) {
    List<String> names = new ArrayList<>(List.of("label", "type", "variant"));
    names.addAll(sweptPaths);
    names.add("trial");
    figures.forEach(names::add);
    return (row(names) + "\n").getBytes(UTF_8);
  }

  /** The cells that name a case, ready for the trial's number to follow. */
  String prefix(Case subject) {
    List<String> cells = new ArrayList<>(List.of(subject.label(), subject.type()));
    cells.add(Objects.requireNonNullElse(subject.variant(), ""));
    subject.point().values().forEach(value -> cells.add(Json.plain(value)));
    return row(cells) + ",";
  }

  private static String row(List<String> cells) {
    return cells.stream().map(Csv::text).collect(Collectors.joining(","));
  }

  /** A trial's row holds the figures of its first outage too, which is usually its only one. */
  static void appendTrial(StringBuilder out, String prefix, Trial trial) {
    out.append(prefix).append(trial.number());
    if (trial.outages().isEmpty()) {
      out.append(NO_OUTAGE);
    } else {
      append(out, OUTAGE, trial.outages().get(0));
    }
    append(out, TRIAL, trial);
    out.append('\n');
  }

  static void appendOutages(StringBuilder out, String prefix, Trial trial) {
    int number = 0;
    for (Outage outage : trial.outages()) {
      out.append(prefix).append(trial.number()).append(',').append(++number);
      append(out, OUTAGE, outage);
      out.append(outage.isFinished() ? ",0," : ",1,").append(Csv.text(outage.fault())).append('\n');
    }
  }

  private static long unfinished(Trial trial) {
    long count = 0;
    for (Outage outage : trial.outages()) {
      count += outage.isFinished() ? 0 : 1;
    }
    return count;
  }

  private static <T> void append(StringBuilder out, List<Column<T>> columns, T source) {
    for (Column<T> column : columns) {
      long figure = column.figure().applyAsLong(source);
      out.append(',');
      if (figure == Outage.ABSENT || figure == Outage.UNFINISHED) {
        continue;
      }
      if (column.isTime()) {
        appendMillis(out, figure);
      } else {
        out.append(figure);
      }
    }
  }

  /** Exactly, to the nanosecond. */
  private static void appendMillis(StringBuilder out, long nanos) {
    out.append(nanos / Time.MILLISECOND);
    if (nanos % Time.MILLISECOND != 0) {
      // The leading 1 pads the fraction with zeros, and then becomes the point.
      int point = out.length();
      out.append(Time.MILLISECOND + nanos % Time.MILLISECOND).setCharAt(point, '.');
    }
  }
}
