package electsim.scenarios.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.scenarios.input.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFolderTest {
  @TempDir Path out;

  private List<String> write(String text, String... names) throws IOException {
    try (ResultFolder folder = ResultFolder.forRun(out)) {
      for (String name : names) {
        Files.writeString(folder.stage(name), text);
      }
      return folder.commit();
    }
  }

  @Test
  void aRunReplacesItsOwnFilesAndLeavesTheUsers() throws IOException {
    write("old", "summary.json", "charts/a.png", "charts/stale.png");
    Files.writeString(out.resolve("notes.txt"), "mine");
    Files.writeString(out.resolve("charts/b.png"), "mine");

    List<String> warnings = write("new", "summary.json", "charts/a.png", "charts/b.png");

    assertThat(out.resolve("summary.json")).hasContent("new");
    assertThat(out.resolve("charts/a.png")).hasContent("new");
    assertThat(out.resolve("charts/stale.png")).doesNotExist();
    assertThat(out.resolve("notes.txt")).hasContent("mine");
    assertThat(out.resolve("charts/b.png")).hasContent("mine");
    assertThat(warnings).singleElement().asString().contains("b.png");
  }

  @Test
  void anUnfinishedRunLeavesTheEarlierOneWhole() throws IOException {
    write("old", "summary.json");
    try (ResultFolder folder = ResultFolder.forRun(out)) {
      Files.writeString(folder.stage("summary.json"), "new");
    }

    assertThat(out.resolve("summary.json")).hasContent("old");
    assertThat(out).isDirectoryNotContaining("glob:**staging*");
  }

  @Test
  void somebodyElsesFileIsRefusedBeforeTheWorkStarts() throws IOException {
    Files.writeString(out.resolve("report.html"), "mine");

    assertThatThrownBy(() -> ResultFolder.forRun(out))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("report.html: was not written by electsim");
    assertThat(out.toFile().list()).containsExactly("report.html");
  }

  @Test
  void anEditedFileBecomesTheUsers() throws IOException {
    write("old", "trials.csv", "charts/a.svg");
    Files.writeString(out.resolve("charts/a.svg"), "odd");
    write("new", "trials.csv");
    Files.writeString(out.resolve("trials.csv"), "now");

    assertThat(out.resolve("charts/a.svg")).hasContent("odd");
    assertThatThrownBy(() -> ResultFolder.forRun(out)).hasMessageContaining("trials.csv");
  }

  @Test
  void aCommandReplacesOnlyWhatItNames() throws IOException {
    write("old", "summary.json", "report.html");
    try (ResultFolder folder = ResultFolder.open(out, "report.html", "charts")) {
      Files.writeString(folder.stage("report.html"), "new");
      assertThatThrownBy(() -> folder.stage("charts/../../x"))
          .isInstanceOf(IllegalArgumentException.class);
      folder.commit();
    }

    assertThat(out.resolve("summary.json")).hasContent("old");
    assertThat(write("newer", "summary.json", "report.html")).isEmpty();
  }

  @Test
  void whatAKilledRunStagedIsCleared() throws IOException {
    Path abandoned = Files.createDirectory(out.resolve(".electsim-staging-999999999-1"));
    Files.writeString(abandoned.resolve("trials.csv"), "half");
    write("new", "summary.json");

    assertThat(abandoned).doesNotExist();
  }
}
