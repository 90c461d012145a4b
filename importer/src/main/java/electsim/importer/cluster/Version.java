package electsim.importer.cluster;

import electsim.core.api.Release;
import electsim.core.api.Setting;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Image;
import electsim.importer.wrapping.Launch;
import electsim.scenarios.input.BadInput;
import java.util.Optional;
import java.util.function.Function;

/**
 * The release that a cluster runs.
 *
 * @param release empty if nothing fixes it
 * @param origin a comment on where it comes from
 */
public record Version(Optional<Release> release, String origin) {
  public static final Version UNKNOWN = new Version(Optional.empty(), "");

  /** From {@code --release}, or else from the tags, which the function makes sense of. */
  public static Version of(Evidence evidence, Function<Image, Version> ofImage) {
    if (evidence.release().isPresent()) {
      return new Version(evidence.release(), "given by --release");
    }
    Version found = UNKNOWN;
    Config first = null;
    for (Config config : evidence.configs()) {
      Version own =
          config
              .launch()
              .filter(evidence.signs()::isImageOf)
              .flatMap(Launch::image)
              .map(ofImage)
              .orElse(UNKNOWN);
      if (own.release.isEmpty()) {
        continue;
      }
      if (first == null) {
        first = config;
        found = own;
      } else if (!own.series().equals(found.series())) {
        throw new BadInput(
            "members disagree on the version: %s in %s, but %s in %s. Choose one with --release"
                .formatted(found.series(), first.source(), own.series(), config.source()));
      }
    }
    return found;
  }

  /** For an image whose tag is the system's own version. */
  public static Version ofTag(Image image) {
    return new Version(image.release(), Piece.read("the image's tag"));
  }

  public static Version assumed(String release, String reason) {
    return new Version(Release.parse(release), Piece.assumed(reason));
  }

  /** This version if the algorithm has it. Some tags count an image's releases, and not its own. */
  public Version ifOf(String type) {
    return release
            .filter(own -> Fields.declared(type, "version").hasRelease(own.toString()))
            .isPresent()
        ? this
        : UNKNOWN;
  }

  public boolean isKnown() {
    return release.isPresent();
  }

  /** False if it is unknown, since the latest is then taken. */
  public boolean isBefore(int major, int minor) {
    return release.filter(known -> known.isBefore(major, minor)).isPresent();
  }

  private String series() {
    return toString().replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }

  /** The system's name, and its release if that is known. */
  public String after(String system) {
    return (system + " " + this).strip();
  }

  /** The setting {@code version} of an algorithm. */
  public Piece field(String type) {
    Setting<?> setting = Fields.declared(type, "version");
    if (!setting.hasRelease(toString())) {
      throw new BadInput(
          "version %s, %s, is not modelled; give --release with one of %s"
              .formatted(this, origin, String.join(", ", setting.choices())));
    }
    return Piece.value("version", toString(), origin);
  }

  @Override
  public String toString() {
    return release.map(Release::toString).orElse("");
  }
}
