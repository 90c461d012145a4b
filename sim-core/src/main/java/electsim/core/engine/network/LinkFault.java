package electsim.core.engine.network;

import electsim.core.model.Distribution;
import org.jspecify.annotations.Nullable;

/** A fault of the network while it lasts: which directed links it is on, and what it does there. */
public record LinkFault(Links links, double loss, @Nullable Distribution latency) {
  /** A set of directed links between nodes, given by their indexes. */
  public interface Links {
    boolean include(int from, int to);
  }
}
