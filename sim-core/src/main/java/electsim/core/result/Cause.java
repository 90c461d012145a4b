package electsim.core.result;

import electsim.core.model.Effect;
import electsim.core.model.Fault;

/** The last thing that was done to a cluster before an outage. */
public sealed interface Cause {
  /** Such as "crash 3"; empty if there is none. */
  String description();

  /** Whether it is an occurrence of this fault, or of another with the same effect. */
  default boolean isBy(Fault fault) {
    return this instanceof ByFault by && by.effect.equals(fault.effect());
  }

  /** Nothing was: the cluster started cold, or lost its leader by itself. */
  record None() implements Cause {
    @Override
    public String description() {
      return "";
    }
  }

  /** An occurrence of a fault with this effect began. */
  record ByFault(Effect effect, @Override String description) implements Cause {}

  /** The operator of a procedure acted on a node. */
  record ByStep(@Override String description) implements Cause {}
}
