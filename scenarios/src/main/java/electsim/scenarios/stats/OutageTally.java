package electsim.scenarios.stats;

import electsim.core.result.Outage;
import java.io.Serializable;
import java.util.List;

/** The figures of which each outage has one. */
final class OutageTally implements Serializable {
  private static final long serialVersionUID = 1;

  final Histogram detected = new Histogram();
  final Histogram firstElected = new Histogram();
  final Histogram elected = new Histogram();
  final Histogram serving = new Histogram();
  final Histogram agreed = new Histogram();
  final Histogram election = new Histogram();
  final Histogram sync = new Histogram();
  final Histogram electionMessages = new Histogram();
  final Histogram rounds = new Histogram();

  /** Takes all the outages of one trial. */
  void add(List<Outage> outages) {
    if (outages.size() == 1) {
      addOnly(outages.get(0));
    } else if (!outages.isEmpty()) {
      addSeveral(outages);
    }
  }

  /** The usual case, spelt out because calls through a function would triple a tally's time. */
  private void addOnly(Outage outage) {
    detected.add(outage.detectedNanos());
    firstElected.add(outage.firstElectedNanos());
    elected.add(outage.electedNanos());
    serving.add(outage.servingNanos());
    agreed.add(outage.agreedNanos());
    election.add(outage.electionNanos());
    sync.add(outage.syncNanos());
    electionMessages.add(outage.electionMessages());
    rounds.add(outage.rounds());
  }

  private void addSeveral(List<Outage> outages) {
    detected.addAll(outages, Outage::detectedNanos);
    firstElected.addAll(outages, Outage::firstElectedNanos);
    elected.addAll(outages, Outage::electedNanos);
    serving.addAll(outages, Outage::servingNanos);
    agreed.addAll(outages, Outage::agreedNanos);
    election.addAll(outages, Outage::electionNanos);
    sync.addAll(outages, Outage::syncNanos);
    electionMessages.addAll(outages, Outage::electionMessages);
    rounds.addAll(outages, Outage::rounds);
  }

  void merge(OutageTally other) {
    detected.merge(other.detected);
    firstElected.merge(other.firstElected);
    elected.merge(other.elected);
    serving.merge(other.serving);
    agreed.merge(other.agreed);
    election.merge(other.election);
    sync.merge(other.sync);
    electionMessages.merge(other.electionMessages);
    rounds.merge(other.rounds);
  }
}
