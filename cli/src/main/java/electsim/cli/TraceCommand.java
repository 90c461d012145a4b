package electsim.cli;

import electsim.core.result.Trial;
import electsim.reports.replay.Focus;
import electsim.reports.replay.Player;
import electsim.reports.replay.Replay;
import electsim.reports.trace.Trace;
import electsim.reports.trace.Trace.Detail;
import electsim.reports.trace.TrialRef;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Units;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.ResultFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "trace",
    description = {
      "Prints one trial, event by event: of the first case that the flags allow.",
      "With --out it writes a page that replays the trial: DIR/replay.html, or the file that"
          + " --out names if that ends in .html. Without --out it writes nothing."
    })
final class TraceCommand implements Callable<Integer> {
  private static final String PAGE = "replay.html";

  @Parameters(
      paramLabel = "SCENARIO",
      description = "A scenario file, or a shipped one's name such as examples/leader-crash.")
  Path file = Path.of("");

  @Option(
      names = "--trial",
      paramLabel = "K",
      description = "A number from 1, or median, worst or violation. Default: 1.")
  String trial = "1";

  @Mixin CaseOptions cases = new CaseOptions();

  @Option(names = "--heartbeats", description = "Shows every heartbeat and routine timer.")
  boolean heartbeats;

  @Option(names = "--roles", description = "Shows only faults, outages and changes of role.")
  boolean roles;

  @Option(names = "--from", paramLabel = "TIME", description = "Where to begin, such as 1.5s.")
  @Nullable String from;

  @Option(names = "--to", paramLabel = "TIME", description = "Where to stop.")
  @Nullable String to;

  @Mixin CommonOptions options = new CommonOptions();

  @Override
  public Integer call() {
    long fromNanos = from == null ? 0 : time("--from", from);
    long toNanos = to == null ? Long.MAX_VALUE : time("--to", to);
    if (toNanos < fromNanos) {
      throw new BadInput("--to must not be before --from");
    }
    if (roles && heartbeats) {
      throw new BadInput("give --roles for less, or --heartbeats for more, but not both");
    }
    Scenario scenario = options.scenario(file);
    scenario.requireRunnable();
    TrialRef chosen = choose(cases.choose(scenario.cases()));
    if (options.out != null) {
      Focus focus = from == null && to == null ? focus() : new Focus.Span(fromNanos, toNanos);
      writePage(scenario.name().orElse(scenario.source()), chosen, focus, options.out);
    }
    if (options.out == null || options.json) {
      Detail detail = roles ? Detail.ROLES : heartbeats ? Detail.EVERYTHING : Detail.NEWS;
      Trace.Options how = new Trace.Options(options.json, detail, fromNanos, toNanos);
      Trace.write(chosen, how, options.stdout());
    }
    return Main.DONE;
  }

  /** A replay's axis puts commas between thousands, as in "9,521 ms". */
  private static long time(String flag, String text) {
    boolean grouped = text.matches("\\s*[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?\\s*\\p{L}*\\s*");
    return Units.parseTime(flag, grouped ? text.replace(",", "") : text);
  }

  private TrialRef choose(List<Case> allowed) {
    Case first = allowed.get(0);
    TrialRef chosen =
        switch (trial.toLowerCase(Locale.ROOT)) {
          case "median" -> new TrialRef(first, notableTrials(first).median());
          case "worst" -> new TrialRef(first, notableTrials(first).worst());
          case "violation" -> firstViolation(allowed);
          default -> new TrialRef(first, number());
        };
    if (allowed.size() > 1) {
      String which = "Tracing " + chosen.subject().title() + ", one of " + allowed.size();
      options.stderr().println(which + "; choose with --algorithm, --variant or --point.");
    }
    return chosen;
  }

  private long number() {
    if (!trial.matches("0*[1-9]\\d{0,17}")) {
      throw new BadInput(
          "--trial must be a number from 1, or median, worst or violation, not \"" + trial + "\"");
    }
    return Long.parseLong(trial);
  }

  private TrialRef firstViolation(List<Case> allowed) {
    for (Case each : allowed) {
      Long number = notableTrials(each).violation();
      if (number != null) {
        return new TrialRef(each, number);
      }
    }
    long trials = allowed.stream().mapToLong(Case::trials).sum();
    throw new BadInput(
        "--trial violation: there is none in "
            + trials
            + " trials; \"electsim check\" searches further");
  }

  private Result.NotableTrials notableTrials(Case subject) {
    try (Progress progress = new Progress("Trials", subject.trials())) {
      return options.runner(progress).run(List.of(subject)).get(0).notableTrials();
    }
  }

  private Focus focus() {
    boolean byLength = trial.equalsIgnoreCase("median") || trial.equalsIgnoreCase("worst");
    return byLength ? new Focus.LongestOutage() : new Focus.Violation();
  }

  private void writePage(String title, TrialRef chosen, Focus focus, Path out) {
    Path page = out.toString().endsWith(".html") ? out : out.resolve(PAGE);
    String name = String.valueOf(page.getFileName());
    try (ResultFolder folder = ResultFolder.open(page.resolveSibling("."), name)) {
      Trial result = chosen.run();
      folder.write(name, Player.page(title, Replay.of(chosen, result, focus)));
      options.warn(folder.commit());
      if (!options.json) {
        Trace.writeFigures(chosen, result, options.stdout());
        options.stdout().println("The replay is in " + page);
      }
    }
  }
}
