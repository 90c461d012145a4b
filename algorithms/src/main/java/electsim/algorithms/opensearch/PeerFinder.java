package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.opensearch.Messages.PeersReply;
import electsim.algorithms.opensearch.Messages.PeersRequest;
import electsim.core.api.Timer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A candidate's search for the other eligible nodes, and through them for a leader. Each address is
 * probed apart, so a silent one delays nothing.
 */
final class PeerFinder {
  /** An address that is being probed, or at which an eligible node has been found. */
  private static final class Contact {
    @Nullable Peer found;
    boolean asked;
  }

  private final Coordinator node;
  private final Config.Discovery settings;
  private final Map<Integer, Contact> contacts = new LinkedHashMap<>();
  private final Timer interval;
  private boolean active;

  PeerFinder(Coordinator node) {
    this.node = node;
    this.settings = node.config.discovery();
    this.interval = node.context.timer("discovery.find_peers_interval", this::onInterval);
  }

  void start() {
    active = true;
    search();
    node.election.onPeersChanged();
  }

  /** Stops searching. Those found so far are kept until {@link #forget}. */
  void stop() {
    active = false;
    interval.cancel();
    contacts.values().removeIf(contact -> contact.found == null);
  }

  void forget() {
    contacts.clear();
  }

  List<Peer> found() {
    return !active
        ? List.of()
        : contacts.values().stream()
            .map(contact -> contact.found)
            .filter(Objects::nonNull)
            .toList();
  }

  private void onInterval() {
    if (search()) {
      node.store.locked(node.election::onPeersChanged);
    }
  }

  /** Asks those found and probes the rest. Tells whether any has been lost. */
  private boolean search() {
    boolean lost =
        contacts.values().removeIf(c -> c.found != null && !node.transport.isConnected(c.found));
    contacts.values().forEach(this::ask);
    node.seeds().forEach(this::probe);
    interval.start(settings.intervalNanos());
    return lost;
  }

  private void probe(int address) {
    if (!active || address == node.self.address() || contacts.containsKey(address)) {
      return;
    }
    Contact contact = new Contact();
    contacts.put(address, contact);
    node.work(
        node.config.overheads().probeStart(),
        "probeStart",
        () ->
            node.transport.probe(
                address, settings.probing(), peer -> onProbed(address, contact, peer)));
  }

  /** Only once the probe has named the node is the standing connection opened, if it is missing. */
  private void onProbed(int address, Contact contact, @Nullable Peer peer) {
    if (peer == null) {
      contacts.remove(address, contact);
      return;
    }
    node.transport.connect(
        peer,
        () -> {
          if (!node.transport.isConnected(peer)) {
            contacts.remove(address, contact);
          } else if (contact.equals(contacts.get(address))) {
            contact.found = peer;
            ask(contact);
            node.store.locked(node.election::onPeersChanged);
          }
        });
  }

  private void ask(Contact contact) {
    Peer peer = contact.found;
    if (peer == null || contact.asked) {
      return;
    }
    contact.asked = true;
    node.transport.call(
        peer,
        call -> new PeersRequest(call, node.self, found()),
        settings.requestTimeoutNanos(),
        reply -> {
          contact.asked = false;
          if (active && reply instanceof PeersReply answer) {
            onAnswer(peer, answer);
          }
        });
  }

  /** A leader is joined only on its own word. */
  private void onAnswer(Peer peer, PeersReply answer) {
    Peer leader = answer.leader();
    if (leader != null) {
      probe(leader.address());
    }
    answer.found().forEach(other -> probe(other.address()));
    if (peer.equals(leader)) {
      node.store.locked(() -> node.adoptTerm(peer, answer.term(), () -> node.joins.send(peer)));
    }
  }

  void onPeersRequest(Channel from, PeersRequest request) {
    if (request.sender().eligible()) {
      probe(request.sender().address());
    }
    request.found().forEach(other -> probe(other.address()));
    from.send(new PeersReply(request.call(), node.leader(), node.store.term(), found()));
  }
}
