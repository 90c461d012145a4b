package electsim.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.InputFiles;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The text of a file that was given to import. */
record GivenFile(Path path, String text, Format format) {
  /** What editors, terminals and wikis add: invisible marks, colour codes and code fences. */
  private static final Pattern PASTED =
      Pattern.compile("[\\uFEFF\\u200B]|\\e\\[[\\d;]*+m|^```\\w*+$", Pattern.MULTILINE);

  static GivenFile read(Path path) {
    String text = new String(InputFiles.read(path), UTF_8);
    if (text.indexOf(0) >= 0) {
      throw BadInput.at(path, 0, "is binary or UTF-16; save it as UTF-8 text");
    }
    String lines = text.replace('\u00a0', ' ').lines().collect(joining("\n"));
    String plain = PASTED.matcher(lines).replaceAll("");
    return new GivenFile(path, plain, Format.of(path, plain));
  }

  String name() {
    return path.toString();
  }

  /** The text with its {@code #} comment lines blanked, so that line numbers stay true. */
  String withoutComments() {
    return text.lines()
        .map(line -> line.strip().startsWith("#") ? "" : line)
        .collect(joining("\n"));
  }

  BadInput bad(String problem) {
    return BadInput.at(path, 0, problem);
  }
}
