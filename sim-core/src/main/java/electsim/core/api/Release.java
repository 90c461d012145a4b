package electsim.core.api;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real system's version. One that leaves a part open, such as 3.5 or 6.x, is the latest such. */
public record Release(int major, int minor, int patch) {
  private static final int LATEST = Integer.MAX_VALUE;
  private static final Pattern FORM =
      Pattern.compile(
          "v?(\\d{1,3})(?:\\.(?:(\\d{1,3})|[x*]))?(?:\\.(?:(\\d{1,3})|[x*]))?(?:[.-].*)?",
          Pattern.CASE_INSENSITIVE);

  /** Reads "3", "3.x", "3.5", "v3.5.10" or "3.5.3-beta". */
  public static Optional<Release> parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    return parts.matches()
        ? Optional.of(new Release(part(parts, 1), part(parts, 2), part(parts, 3)))
        : Optional.empty();
  }

  private static int part(MatchResult parts, int number) {
    return parts.group(number) == null ? LATEST : Integer.parseInt(parts.group(number));
  }

  /** Whether this is older than the first release of a series, such as 3.6.0 for 3 and 6. */
  public boolean isBefore(int otherMajor, int otherMinor) {
    return isBefore(otherMajor, otherMinor, 0);
  }

  /** Whether this is older than the given release. */
  public boolean isBefore(int otherMajor, int otherMinor, int otherPatch) {
    if (major != otherMajor) {
      return major < otherMajor;
    }
    return minor != otherMinor ? minor < otherMinor : patch < otherPatch;
  }

  /** Whether this may be one of a series, such as 6.x or 3.5. */
  boolean isOf(Release series) {
    return major == series.major
        && (minor == series.minor || minor == LATEST || series.minor == LATEST);
  }

  @Override
  public String toString() {
    return major + "." + (minor == LATEST ? "x" : minor + (patch == LATEST ? "" : "." + patch));
  }
}
