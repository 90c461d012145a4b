package electsim.scenarios.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.scenarios.input.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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

  /** A rename that fails stops a commit just where a kill would. */
  @Test
  void aRunThatDiesBetweenTwoRenamesIsRecognisedUntilItIsRunAgain() throws IOException {
    write("old", "outages.csv", "summary.json", "trials.csv");
    try (ResultFolder folder =
        ResultFolder.open(out, "outages.csv", "stop", "summary.json", "trials.csv")) {
      Stream.of("outages.csv", "stop/here", "summary.json", "trials.csv")
          .forEach(name -> folder.write(name, "new"));
      Files.writeString(out.resolve("stop"), "not a folder");
      assertThatThrownBy(folder::commit).isInstanceOf(BadInput.class);
    }
    check("another command");

    assertThat(out.resolve("outages.csv")).hasContent("new");
    assertThat(out.resolve("summary.json")).hasContent("old");
    assertThatThrownBy(() -> ResultFolder.verify(out)).hasMessageContaining("mixed files of two");
    assertThat(write("newer", "outages.csv", "summary.json", "trials.csv")).isEmpty();
    assertThat(ResultFolder.verify(out)).isEmpty();
  }

  @Test
  void aFileFromAnotherRunIsNoticedButADeletedOneIsNot() throws IOException {
    write("old", "outages.csv", "summary.json", "trials.csv");
    Files.delete(out.resolve("trials.csv"));
    Files.writeString(out.resolve("outages.csv"), "another's");

    assertThat(ResultFolder.verify(out)).singleElement().asString().contains("outages.csv");
  }

  private List<String> check(String text, String... names) {
    try (ResultFolder folder = ResultFolder.openKeeping(out, "a.json", "more")) {
      Stream.of(names).forEach(name -> folder.write(name, text));
      return folder.commit();
    }
  }

  @Test
  void aFolderThatKeepsLosesNoEarlierFileAndCopiesNoneTwice() throws IOException {
    check("first", "a.json", "more/b.json", "more/c.json");
    assertThat(check("first", "a.json")).isEmpty();
    assertThat(check("second", "a.json", "more/b.json")).hasSize(2);
    Files.writeString(out.resolve("a.json"), "edited");
    assertThat(check("clean")).isEmpty();
    assertThat(out.resolve("a.json")).hasContent("edited");
    check("third", "a.json");
    check("clean");

    assertThat(out.resolve("a.json")).doesNotExist();
    assertThat(out.resolve("more/earlier-1-a.json")).hasContent("first");
    assertThat(out.resolve("more/earlier-2-a.json")).hasContent("edited");
    assertThat(out.resolve("more/earlier-3-a.json")).hasContent("third");
    assertThat(out.resolve("more/earlier-1-b.json")).hasContent("first");
    assertThat(out.resolve("more/b.json")).hasContent("second");
    assertThat(out.resolve("more/c.json")).hasContent("first");
  }

  @Test
  void whatAKilledRunStagedIsCleared() throws IOException {
    Path abandoned = Files.createDirectory(out.resolve(".electsim-staging-999999999-1"));
    Files.writeString(abandoned.resolve("trials.csv"), "half");
    write("new", "summary.json");

    assertThat(abandoned).doesNotExist();
  }
}
