package electsim.scenarios.imports;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real system's version, as far as its defaults depend on it. */
record Release(int major, int minor) {
  private static final Pattern FORM =
      Pattern.compile("[vV]?(\\d{1,3})(?:\\.(\\d{1,3}|x))?(?:[.-].*)?");

  static Optional<Release> parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    String minor = parts.group(2) == null ? "x" : parts.group(2);
    // "3" and "3.x" mean the latest 3.
    int latest = Integer.MAX_VALUE;
    return Optional.of(
        new Release(
            Integer.parseInt(parts.group(1)),
            minor.equals("x") ? latest : Integer.parseInt(minor)));
  }

  /** The version in the tag of a container's image. */
  static Optional<Release> ofImage(Config config) {
    return config
        .hint(Launch.IMAGE)
        .map(image -> image.replaceFirst("@.*", ""))
        .flatMap(image -> parse(image.substring(image.lastIndexOf(':') + 1)));
  }

  boolean isBefore(int otherMajor, int otherMinor) {
    return major < otherMajor || (major == otherMajor && minor < otherMinor);
  }

  @Override
  public String toString() {
    return major + "." + (minor == Integer.MAX_VALUE ? "x" : String.valueOf(minor));
  }
}
