package electsim.workbench;

import electsim.scenarios.input.BadInput;

/**
 * What the page is told of something that failed.
 *
 * @param line of the scenario's text; 0 if none is at fault
 * @param path of the key at fault; empty if none is
 */
record Problem(String message, long line, String path) {
  Problem(String message) {
    this(message, 0, "");
  }

  static Problem of(BadInput bad) {
    String message = String.valueOf(bad.getMessage());
    String place = Operations.SOURCE + (bad.line() > 0 ? ", line " + bad.line() : "") + ": ";
    return message.startsWith(place)
        ? new Problem(message.substring(place.length()), bad.line(), bad.path())
        : new Problem(message);
  }
}
