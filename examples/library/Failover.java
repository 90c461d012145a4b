import electsim.scenarios.Scenario;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.List;

/** Runs a scenario from Java: {@code java -cp electsim.jar Failover.java}. */
public class Failover {
  public static void main(String[] args) {
    Scenario scenario =
        Scenario.parse(
            """
            {"nodes": 3, "algorithms": ["raft", "etcd"],
             "faults": [{"type": "crash", "target": "leader"}]}
            """);
    for (Result result : new Runner().run(scenario.with("sweep.nodes", List.of(3, 7))).results()) {
      System.out.printf("%s: %.0f ms at p99%n", result.title(), result.servingMs().p99());
    }
  }
}
