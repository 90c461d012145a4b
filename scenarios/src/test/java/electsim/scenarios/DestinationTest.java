package electsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DestinationTest {
  @TempDir Path home;
  private final List<String> notes = new ArrayList<>();

  private Path file(String name, int nodes) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(
        home.resolve(name),
        """
        {"nodes": %d, "algorithms": ["raft"], "faults": [{"type": "kill", "target": "leader"}]}
        """
            .formatted(nodes));
  }

  private static Destination of(Path file) {
    return Destination.of(file, Scenario.load(Shipped.locate(file)), Catalog.installed());
  }

  private String choose(Destination destination) {
    return destination.under(home.resolve("results"), notes::add).getFileName().toString();
  }

  private void store(Path file, Path out) {
    try (ResultFolder folder = ResultFolder.forRun(out)) {
      new Runner(1).run(Scenario.load(file).with("trials", 2), folder);
      folder.commit();
    }
  }

  @Test
  void theFirstFileKeepsTheNameAndEachKeepsItsFolderWhenItIsEdited() throws IOException {
    assertThat(choose(of(file("prod/cluster.json", 3)))).isEqualTo("cluster");
    assertThat(notes).isEmpty();
    assertThat(choose(of(file("stag/cluster.json", 3)))).isEqualTo("cluster-2");
    assertThat(notes).singleElement().asString().contains("cluster-2");
    assertThat(choose(of(file("test/cluster.json", 3)))).isEqualTo("cluster-3");

    assertThat(choose(of(file("stag/cluster.json", 5)))).isEqualTo("cluster-2");
    assertThat(choose(of(file("stag/../prod/cluster.json", 7)))).isEqualTo("cluster");
  }

  @Test
  void aProjectMayMove() throws IOException {
    choose(of(file("old/cluster.json", 3)));
    Path moved = Files.createDirectory(home.resolve("moved"));
    Files.move(home.resolve("old"), moved.resolve("old"));
    Files.move(home.resolve("results"), moved.resolve("results"));

    assertThat(of(moved.resolve("old/cluster.json")).under(moved.resolve("results"), notes::add))
        .hasFileName("cluster");
  }

  @Test
  void aShippedScenarioHasOneFolderUnderAnyOfItsNames() {
    assertThat(List.of("leader-crash", "scenarios/examples/leader-crash.json"))
        .allMatch(name -> choose(of(Path.of(name))).equals("leader-crash"));
  }

  @Test
  void anUnsignedFolderGoesOnlyToTheScenarioThatItHolds() throws IOException {
    store(file("prod/cluster.json", 3), home.resolve("results/cluster"));

    assertThat(choose(of(file("stag/cluster.json", 5)))).isEqualTo("cluster-2");
    assertThat(choose(Destination.of("reproduce", "cluster"))).isEqualTo("cluster-3");
    assertThat(choose(of(file("prod/cluster.json", 3)))).isEqualTo("cluster");
  }

  @Test
  void aFolderOfTheFirstReleaseGoesToItsScenarioThoughDefaultsHaveChanged() throws IOException {
    Path file = file("cluster.json", 3);
    Files.writeString(file, Files.readString(file).replace("raft", "zookeeper"));
    Path stored = home.resolve("stored.json");
    Scenario asFilledThen =
        Scenario.load(file).with("faults.0.at", "0ms").with("algorithms.portOpening", "7ms");
    store(
        Files.writeString(stored, asFilledThen.json().toString()), home.resolve("results/cluster"));

    assertThat(choose(of(file))).isEqualTo("cluster");
  }

  @Test
  void whatWasSentToAnothersFolderIsNotReplacedByDefault() throws IOException {
    Path other = file("other.json", 5);
    choose(of(file("cluster.json", 3)));
    store(other, of(other).at(home.resolve("results/cluster")));

    assertThat(choose(of(file("cluster.json", 3)))).isEqualTo("cluster-2");
  }
}
