package electsim.experiments.paper;

import electsim.experiments.reproduce.Experiment;
import electsim.experiments.reproduce.Lab;
import electsim.experiments.reproduce.Reproduction;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Paragraph;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.table.Format;
import electsim.scenarios.results.Result;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The five claims of Zhou and Cao (2023), with the experiments that explain the verdicts. */
public final class PaperExperiment implements Experiment {
  private static final String LITERAL_PRUNING = "paper/literal-pruning.json";

  @Override
  public String name() {
    return "paper";
  }

  @Override
  public String title() {
    return "Zhou and Cao's four optimisations";
  }

  @Override
  public List<String> scenarios() {
    return List.of(
        Family.ZOOKEEPER.scenario(Failovers.TOPIC),
        Family.RAFT.scenario(Failovers.TOPIC),
        Load.ZOOKEEPER_THROUGHPUT.scenario(),
        Load.RAFT_LATENCY.scenario(),
        Load.RAFT_THROUGHPUT.scenario(),
        Family.RAFT.scenario(Ablation.TOPIC),
        Family.ZOOKEEPER.scenario(Ablation.TOPIC),
        LITERAL_PRUNING,
        Price.SCENARIO);
  }

  /** A claim that does not hold is a finding, so this never fails. */
  @Override
  public Reproduction run(Lab lab) {
    Failovers zooKeeper = new Failovers(Failovers.ZOOKEEPER, lab);
    Failovers raft = new Failovers(Failovers.RAFT, lab);
    List<Claim> elections = List.of(zooKeeper.claim(), raft.claim());
    List<Load> loads =
        Stream.of(Load.ZOOKEEPER_THROUGHPUT, Load.RAFT_LATENCY, Load.RAFT_THROUGHPUT)
            .map(target -> new Load(target, lab))
            .toList();
    List<Claim> claims =
        Stream.concat(elections.stream(), loads.stream().map(Load::claim)).toList();
    List<PacketCosts> packetCosts = loads.stream().map(load -> PacketCosts.of(load, lab)).toList();
    List<Block> blocks =
        Stream.of(
                claims(claims, raft.cluster()),
                failovers(zooKeeper, raft),
                packetCosts(packetCosts, loads.get(0).steady().get(0).packetShare()),
                failureRates(loads),
                ablations(lab),
                price(new Price(lab)))
            .flatMap(List::stream)
            .toList();
    return new Reproduction(
        claims.stream()
            .map(claim -> "The claim for " + claim.topic() + " " + claim.ruling() + ".")
            .collect(Collectors.joining(" ")),
        PaperJson.comparisons(claims),
        blocks,
        /* failed= */ false,
        PaperJson.details(claims, loads, packetCosts, scenarios(), lab));
  }

  private static List<Block> claims(List<Claim> claims, String cluster) {
    return List.of(
        new Paragraph(
            "In \"Research on election time optimization of ZooKeeper distributed coordination service based on"
                + " Raft algorithm\" (2023), Zhou and Cao put Raft's election into ZooKeeper, and add four"
                + " techniques to both: asking fewer nodes for votes (pruning), packing messages together"
                + " (batching), standing in turn (delayed retry) and an accelerated heartbeat. They make five"
                + " claims, and give no cluster, network or workload. So each claim is tried in several set-ups. It"
                + " holds if it is met in all, and does not if it is met in none."),
        new Subheading("The five claims"),
        ClaimTables.about(claims, Claim::meaning),
        new Subheading("The evidence"),
        new Tabular(ClaimTables.evidence(claims)),
        new Note(
            "The set-ups have "
                + cluster
                + ". The baseline is the stock algorithm with the optimised one's timeouts. "
                + EffectiveTimeouts.LEGEND
                + " A time counts by its whole interval, and a gain is met if it is"
                + " clear of noise and as large as claimed. At a failure rate that was aimed at the"
                + " claim, "
                + Format.share(FailureRate.LEAST_CONFIRMED)
                + " of it is enough."),
        new Note(
            "\"Via followers\" means that clients use all the servers, which forward writes to the"
                + " leader. \"Fresh JVMs\" have the overheads of servers that have just been started; all"
                + " others are warm."),
        new Subheading("What earns the gain"),
        ClaimTables.about(claims, Claim::remark));
  }

  private static List<Block> failovers(Failovers zooKeeper, Failovers raft) {
    return List.of(
        new Subheading("Detection and voting: ZooKeeper"),
        new Tabular(zooKeeper.table()),
        new Subheading("Detection and voting: Raft"),
        new Tabular(raft.table()),
        new Note(
            "Times are medians in ms, but for p99. Messages are the mean number that an election"
                + " takes."),
        new Gallery(
            List.of(
                zooKeeper.chart("ZooKeeper after a kill", Lineup::isKilled),
                zooKeeper.chart("ZooKeeper after silence", each -> !each.isKilled()),
                raft.chart("Raft on a LAN", Lineup::isLan))));
  }

  private static List<Block> packetCosts(List<PacketCosts> claims, double shareUsed) {
    return List.of(
        new Subheading("How much the gains depend on the cost of a packet"),
        new Paragraph(
            "Part of the time that a node takes to handle a message is for its packet, and is paid once for all"
                + " the messages in it. Batching can save only that part, and the baselines already share a packet"
                + " among messages that are queued. The verdicts assume that the part is "
                + Format.share(shareUsed)
                + " (host.packetShare). "
                + claims.stream().map(PacketCosts::finding).collect(Collectors.joining(" "))),
        new Tabular(PacketCosts.table(claims)));
  }

  private static List<Block> failureRates(List<Load> loads) {
    return List.of(
        new Subheading("How often the leader must fail for the claimed gain to appear"),
        new Tabular(ClaimTables.failureRates(loads)),
        new Note(
            "Under each claim's lightest load. The outages are the baseline's and the optimised algorithm's, as"
                + " clients see them. The rate is derived from the cost of single failures, and"
                + " \"simulated\" is the gain in a run that fails at that rate. \"no rate\" means"
                + " that even outages back to back would not give it. Only the fair baseline counts"
                + " towards a verdict."));
  }

  private static List<Block> ablations(Lab lab) {
    Ablation raft = new Ablation(Family.RAFT, lab);
    Ablation zooKeeper = new Ablation(Family.ZOOKEEPER, lab);
    return List.of(
        new Subheading("Each technique: Raft, until a leader serves after silence"),
        new Tabular(raft.table()),
        new Note(Ablation.LEGEND),
        new Gallery(List.of(raft.techniques(), raft.sizes())),
        new Subheading(
            "Each technique: ZooKeeper with Raft's election, until it serves after a kill"),
        new Tabular(zooKeeper.table()),
        new Note("Here \"fair\" has ZooKeeper's own election."),
        new Gallery(List.of(zooKeeper.techniques(), zooKeeper.sizes())),
        literalPruning(lab),
        new Subheading("Elections won in the first round: Raft"),
        new Tabular(raft.firstRounds()),
        new Subheading("Elections won in the first round: ZooKeeper"),
        new Tabular(zooKeeper.firstRounds()),
        new Note(
            "From the trials of the two tables before, rounded down. A pre-vote is not a round, nor"
                + " is a change of mind in ZooKeeper's own election."));
  }

  private static Block literalPruning(Lab lab) {
    List<Result> results = lab.run(LITERAL_PRUNING).summary().results();
    long outages = results.stream().mapToLong(Result::outages).sum();
    long unfinished = results.stream().mapToLong(Result::unfinished).sum();
    return new Paragraph(
        "Pruning as the paper words it elected a leader in %s of %s, in Raft and ZooKeeper together."
            .formatted(outages - unfinished, Format.count(outages, "failover")));
  }

  private static List<Block> price(Price price) {
    return List.of(
        new Subheading("The price: idle traffic, and needless elections an hour"),
        new Tabular(price.table()),
        new Note(price.legend()),
        new Gallery(List.of(price.chart(Family.RAFT))));
  }
}
