package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.reports.summary.RunText;
import electsim.scenarios.Destination;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Follows a page of the manual as a reader would, in a folder, but with few trials.
 *
 * @param sections the page's introduction, and then each of its sections
 */
record Walkthrough(List<String> sections, Path folder) {
  private static final String TRIALS = "20";
  private static final Pattern FILE =
      Pattern.compile("(?s)Save this as `([^`]+)`:\\s+```json\n(.*?)```");
  private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|[^\\s\\\\]+");

  Walkthrough(String page, Path folder) throws IOException {
    this(List.of(Files.readString(Path.of("../docs", page)).split("\n## ", -1)), folder);
  }

  /** Saves the files of a section, and runs its commands in order. */
  List<Cli> follow(int section) throws IOException {
    for (var file : FILE.matcher(sections.get(section)).results().toList()) {
      Files.writeString(folder.resolve(file.group(1)), file.group(2));
    }
    List<Cli> steps = new ArrayList<>();
    for (var block : BLOCK.matcher(sections.get(section)).results().toList()) {
      assertThat(block.group(1)).startsWith("electsim ");
      for (String command : ("\n" + block.group(1)).split("\nelectsim ", -1)) {
        if (!command.isEmpty()) {
          steps.add(run(command));
        }
      }
    }
    return steps;
  }

  private Cli run(String command) throws IOException {
    List<String> words = new ArrayList<>();
    WORD.matcher(command)
        .results()
        .forEach(word -> words.add(word.group(1) != null ? word.group(1) : inFolder(word.group())));
    String redirection = remove(words, ">");
    cutDown(words);

    Cli step = Cli.run(words.toArray());

    assertThat(step.status()).as(step.err()).isIn(Main.DONE, Main.FAILED);
    if (redirection != null) {
      Files.writeString(Path.of(redirection), step.out());
    }
    return step;
  }

  /** A test cannot change its working folder. */
  private String inFolder(String word) {
    return word.matches("results/.*|\\w+\\.(json|cfg|yml|txt|csv)")
        ? folder.resolve(word).toString()
        : word;
  }

  /** Few trials, little time, and no files but those that the page names. */
  private void cutDown(List<String> words) {
    if (List.of("import", "report").contains(words.get(0))) {
      return;
    }
    if (words.get(0).equals("availability")) {
      words.addAll(List.of("--json", "--time-limit", "1ms"));
      return;
    }
    remove(words, "--trials");
    words.addAll(List.of("--trials", TRIALS));
    switch (words.get(0)) {
      case "run" -> words.add("--json");
      case "tune" -> words.addAll(List.of("--json", "--time-limit", "1s"));
      case "check" -> {
        if (!words.contains("--out")) {
          String name = Destination.name(Path.of(words.get(1)));
          words.addAll(List.of("--out", inFolder("results/" + name)));
        }
      }
      default -> {}
    }
  }

  /** Takes out a flag, and gives its value or null. */
  private static String remove(List<String> words, String flag) {
    int index = words.indexOf(flag);
    return words.remove(flag) ? words.remove(index) : null;
  }

  /** The results of a run, whose tables must have the words that the page points to. */
  static List<Result> results(Cli run, String... words) throws IOException {
    Summary summary = Json.MAPPER.readValue(run.out(), Summary.class);

    assertThat(run.status()).isEqualTo(Main.DONE);
    assertThat(RunText.of(summary, List.of())).contains(words);
    return summary.results();
  }

  static List<String> titles(List<Result> results, Predicate<Result> wanted) {
    return results.stream().filter(wanted).map(Result::title).toList();
  }
}
