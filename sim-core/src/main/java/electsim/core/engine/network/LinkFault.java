package electsim.core.engine.network;

import electsim.core.model.Distribution;
import org.jspecify.annotations.Nullable;

/**
 * A fault of the network while it lasts: which directed links it is on, and what it does there.
 *
 * @param messagesOnly whether it spares TCP's own packets
 */
public record LinkFault(
    Links links, double loss, @Nullable Distribution latency, boolean messagesOnly) {
  public LinkFault(Links links, double loss, @Nullable Distribution latency) {
    this(links, loss, latency, false);
  }

  /** A set of directed links between nodes, given by their indexes. */
  public interface Links {
    boolean include(int from, int to);
  }
}
