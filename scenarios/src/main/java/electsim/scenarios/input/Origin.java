package electsim.scenarios.input;

/**
 * Where a value was written.
 *
 * @param source a file's name, or a flag such as --set
 * @param line 0 if the source has no lines
 * @param path the keys that lead to it, joined by dots; empty for the whole document
 */
public record Origin(String source, int line, String path) {
  public Origin child(String key) {
    return child(key, line);
  }

  Origin child(String key, int childLine) {
    return new Origin(source, childLine, path.isEmpty() ? key : path + "." + key);
  }

  /** An error whose {@code problem} reads on from the key's name. */
  public BadInput error(String problem) {
    return BadInput.at(
        source, line, path, (path.isEmpty() ? "the scenario" : path) + " " + problem);
  }
}
