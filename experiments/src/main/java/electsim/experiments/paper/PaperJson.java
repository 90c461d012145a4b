package electsim.experiments.paper;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.experiments.paper.Claim.Evidence;
import electsim.experiments.reproduce.Comparison;
import electsim.experiments.reproduce.Lab;
import electsim.reports.chart.Estimate;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The findings for programs. A figure that is unknowable, or does not apply, is null. */
final class PaperJson {
  private PaperJson() {}

  /** Each claim in each set-up, in the form that all reproductions share. */
  static List<Comparison> comparisons(List<Claim> claims) {
    List<Comparison> comparisons = new ArrayList<>();
    for (Claim claim : claims) {
      boolean limit = claim.kind() == Claim.Kind.LIMIT;
      for (Evidence each : claim.evidence()) {
        comparisons.add(
            new Comparison(
                claim.topic() + " " + each.setUp(),
                (limit ? "" : "change in ") + claim.figure(),
                claim.target(),
                finite(each.simulated().value()),
                null,
                claim.claimed(),
                each.met()));
      }
    }
    return comparisons;
  }

  static JsonNode details(
      List<Claim> claims,
      List<Load> loads,
      List<PacketCosts> packetCosts,
      List<String> scenarios,
      Lab lab) {
    ObjectNode details = Json.MAPPER.createObjectNode();
    ArrayNode ofClaims = details.putArray("claims");
    claims.forEach(claim -> write(claim, ofClaims.addObject()));
    ArrayNode ofRates = details.putArray("failureRates");
    for (Load load : loads) {
      for (FailureRate rate : load.rates()) {
        write(rate, ofRates.addObject().put("topic", load.target().title()));
      }
    }
    ArrayNode ofShares = details.putArray("packetShares");
    for (PacketCosts costs : packetCosts) {
      for (PacketCosts.Gain gain : costs.gains()) {
        ofShares
            .addObject()
            .put("topic", costs.target().title())
            .put("setUp", gain.setUp())
            .put("packetShare", gain.packetShare())
            .put("met", costs.meets(gain))
            .set("simulated", of(gain.change()));
      }
    }
    ArrayNode ofCases = details.putArray("cases");
    for (String scenario : scenarios) {
      for (Lineup lineup : Lineup.of(lab.run(scenario))) {
        lineup.entrants().forEach(one -> write(one, ofCases.addObject().put("scenario", scenario)));
      }
    }
    return details;
  }

  private static void write(Claim claim, ObjectNode json) {
    json.put("topic", claim.topic())
        .put("claimed", claim.claimed())
        .put("target", claim.target())
        .put("figure", claim.figure())
        .put("verdict", claim.verdict().words)
        .put("remark", claim.remark())
        .set("conditions", Json.tree(claim.conditions()));
    ArrayNode evidence = json.putArray("evidence");
    for (Evidence each : claim.evidence()) {
      evidence
          .addObject()
          .put("setUp", each.setUp())
          .put("timeouts", each.timeouts())
          .put("baseline", finite(each.baseline()))
          .put("optimized", finite(each.optimized()))
          .put("met", each.met())
          .put("shortfall", each.shortfall())
          .set("simulated", of(each.simulated()));
    }
  }

  private static void write(FailureRate rate, ObjectNode json) {
    FailureRate.Recurring recurring = rate.recurring();
    json.put("failure", rate.failure())
        .put("baseline", rate.baseline().label())
        .put("baselineTimeouts", rate.baseline().timeouts().text())
        .put("optimizedTimeouts", rate.optimized().timeouts().text())
        .put("periodMs", finite(rate.periodMs()))
        .put("confirmed", rate.confirmed())
        .set("simulated", recurring == null ? json.nullNode() : of(recurring.change()));
  }

  private static void write(Entrant entrant, ObjectNode json) {
    Result result = entrant.result();
    json.put("label", result.label())
        .put("variant", result.variant())
        .put("timeouts", entrant.timeouts().text())
        .put("trials", result.trials())
        .put("unfinished", result.unfinished())
        .put("firstRoundShare", finite(entrant.firstRoundShare()))
        .set("point", Json.tree(result.point()));
    json.putObject("mean")
        .put("detectedMs", result.detectedMs().mean())
        .put("electionMs", result.electionMs().mean())
        .put("servingMs", result.servingMs().mean())
        .put("electionMessages", result.electionMessages().mean())
        .put("simulatedMs", result.simulatedMs().mean())
        .put("messages", result.messages().mean())
        .put("packets", result.packets().mean())
        .put("needlessElections", result.needlessElections().mean());
  }

  private static ObjectNode of(Estimate estimate) {
    ObjectNode json = Json.MAPPER.createObjectNode().put("value", finite(estimate.value()));
    json.putArray("ci95").add(finite(estimate.low())).add(finite(estimate.high()));
    return json;
  }

  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }
}
