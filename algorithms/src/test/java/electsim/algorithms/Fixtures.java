package electsim.algorithms;

import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Target;
import electsim.core.trace.TraceEvent;
import java.util.Arrays;
import java.util.List;

/** The few words that the tests of every algorithm share. */
public final class Fixtures {
  private Fixtures() {}

  public static Fault stop(Effect.How how, int... ids) {
    return Fault.of(new Effect.Stop(how, targets(ids)));
  }

  public static List<Target> targets(int... ids) {
    return Arrays.stream(ids).<Target>mapToObj(Target.Id::new).toList();
  }

  public static <T extends TraceEvent> List<T> events(List<TraceEvent> trace, Class<T> type) {
    return trace.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }
}
