package electsim.core.engine.fault;

import electsim.core.engine.host.Machine;
import electsim.core.result.Cause;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence of a fault, aimed at particular nodes.
 *
 * @param nodes the indexes of the nodes that it names
 * @param cause has its description, such as "crash 3" or "partition 1 2 | 3 4 5"
 * @param release ends it on one machine; null for a fault of the network, which ends as a whole
 */
record Occurrence(
    BitSet nodes,
    Cause.ByFault cause,
    Runnable begin,
    Runnable end,
    @Nullable Consumer<Machine> release) {
  String description() {
    return cause.description();
  }
}
