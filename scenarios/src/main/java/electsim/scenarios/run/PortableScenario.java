package electsim.scenarios.run;

import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A scenario that a {@link Job} can take to another machine, where it is read again, once. */
public final class PortableScenario implements Serializable {
  private static final long serialVersionUID = 1;

  private String json = "";
  private transient @Nullable Scenario scenario;

  public PortableScenario(Scenario scenario) {
    this.scenario = scenario;
  }

  public synchronized Scenario get() {
    if (scenario == null) {
      scenario = Scenario.parse(json);
    }
    return scenario;
  }

  public Case subject(int index) {
    return get().cases().get(index);
  }

  private synchronized void writeObject(ObjectOutputStream out) throws IOException {
    json = Json.pretty(get().json());
    out.defaultWriteObject();
  }
}
