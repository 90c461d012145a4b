package electsim.importer.wrapping;

import electsim.core.api.Release;
import java.util.Optional;

/**
 * A container's image, such as {@code bitnami/zookeeper:3.9}.
 *
 * @param repository with its registry, if one is named
 * @param tag empty if there is none
 */
public record Image(String repository, String tag) {
  static Optional<Image> parse(String text) {
    String named = Placeholders.byDefault(text).replaceFirst("@.*", "").strip();
    int colon = named.indexOf(':', named.lastIndexOf('/') + 1);
    Image image =
        colon < 0
            ? new Image(named, "")
            : new Image(named.substring(0, colon), named.substring(colon + 1));
    return Optional.of(image).filter(any -> !named.isEmpty());
  }

  /** The last part of the repository. */
  public String name() {
    return GivenFile.baseName(repository);
  }

  /** Whether a maker such as bitnami is named, as it still is in most mirrors. */
  public boolean isFrom(String maker) {
    return repository.contains(maker);
  }

  /** The release in the tag, unless the tag floats over minor versions, as 3 and latest do. */
  public Optional<Release> release() {
    return Release.parse(tag).filter(any -> tag.matches("v?\\d+\\.\\d.*"));
  }
}
