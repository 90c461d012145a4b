package electsim.importer.elastic;

import electsim.core.api.Release;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Version;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Image;
import electsim.importer.wrapping.Warnings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Which product and release the files are of, and so which algorithm. Only some keys tell.
 *
 * @param type {@code zen}, {@code elasticsearch} or {@code opensearch}
 * @param isFixed false if the version is only assumed
 */
record Generation(String type, Version version, boolean isFixed) {
  static final String ZEN = "zen";
  static final String OPENSEARCH = "opensearch";
  private static final String ELASTICSEARCH = "elasticsearch";

  private static final Pattern KEY_OF_OPENSEARCH =
      Pattern.compile("plugins\\.security\\..+|.*cluster_manager.*");
  private static final Pattern KEY_OF_7 =
      Pattern.compile(
          "discovery\\.seed_(hosts|providers)|node\\.(roles|voting_only)|xpack\\.security\\.enrollment\\.enabled"
              + "|cluster\\.(initial_master_nodes|no_master_block|publish\\.timeout"
              + "|(election|fault_detection)\\.[\\w.]+)");
  private static final Pattern KEY_OF_ZEN = Pattern.compile("discovery\\.zen\\..+");
  private static final Pattern KEY_BEFORE_8 =
      Pattern.compile("node\\.(master|data)|discovery\\.zen\\..+|opendistro.+");
  private static final Pattern KEY_OF_5 =
      Pattern.compile(
          "node\\.(ingest|attr\\.\\w+)|xpack\\.[\\w.]+|bootstrap\\.(system_call_filter|memory_lock)"
              + "|discovery\\.zen\\.(commit_timeout|hosts_provider)");

  static Generation of(Evidence evidence) {
    List<Config> configs = evidence.configs();
    Version version = Version.of(evidence, Generation::version);
    Optional<String> keyOf7 = firstKey(configs, KEY_OF_7);
    if (isOpenSearch(evidence, keyOf7.isPresent() && version.isBefore(4, 0))) {
      return new Generation(OPENSEARCH, version, version.isKnown());
    }
    if (version.isKnown()) {
      if (version.isBefore(7, 0) && keyOf7.isPresent()) {
        throw configs
            .get(0)
            .bad(
                "%s came with Elasticsearch 7, but the version is %s, %s"
                    .formatted(keyOf7.get(), version, version.origin()));
      }
      return new Generation(version.isBefore(7, 0) ? ZEN : ELASTICSEARCH, version, true);
    }
    Warnings warnings = evidence.warnings();
    Optional<String> keyOf5 = firstKey(configs, KEY_OF_5);
    // No cluster of version 5 or 6 forms without a key of Zen's.
    boolean lacksZen = firstKey(configs, KEY_OF_ZEN).isEmpty();
    boolean isAlone =
        configs.stream()
            .anyMatch(each -> each.hint("discovery.type").equals(Optional.of("single-node")));
    // The file that ships with each version names that version's keys in its comments.
    boolean cameWith7 =
        configs.stream().anyMatch(each -> KEY_OF_7.matcher(each.file().text()).find());
    if (keyOf7.isPresent()
        || configs.isEmpty()
        || (lacksZen && (keyOf5.isPresent() || isAlone || cameWith7))) {
      String taken = firstKey(configs, KEY_BEFORE_8).isPresent() ? "7" : "8";
      warnings.add(
          "the files do not fix the version, so Elasticsearch "
              + taken
              + " is taken; for another give --release, and for OpenSearch --system opensearch");
      return new Generation(
          ELASTICSEARCH, Version.assumed(taken, "the files do not fix it"), false);
    }
    String taken = keyOf5.isPresent() ? "6.8" : "2.4";
    warnings.add(
        "the files do not fix the version, so "
            + taken
            + " is taken; give --release, above all from 7 on, when the algorithm changed");
    return new Generation(
        ZEN,
        Version.assumed(
            taken,
            keyOf5.map(key -> key + " came with version 5").orElse("the files do not show it")),
        false);
  }

  /** Within a major version the election is the same, so a tag such as 7 is enough. */
  private static Version version(Image image) {
    return image.name().matches("(elasticsearch|opensearch)(-(oss|basic|platinum|wolfi))?")
        ? new Version(Release.parse(image.tag()), Version.ofTag(image).origin())
        : Version.UNKNOWN;
  }

  /** OpenSearch numbers its releases from 1, but has the keys of Elasticsearch 7. */
  private static boolean isOpenSearch(Evidence evidence, boolean hasItsNumbers) {
    if (!evidence.system().isEmpty()) {
      return evidence.system().equals(OPENSEARCH);
    }
    return hasItsNumbers
        || firstKey(evidence.configs(), KEY_OF_OPENSEARCH).isPresent()
        || evidence.configs().stream().anyMatch(Generation::namesOpenSearch);
  }

  private static boolean namesOpenSearch(Config config) {
    if (config.image().isPresent()) {
      return config.image().get().name().contains(OPENSEARCH);
    }
    String text = GivenFile.baseName(config.file().name()) + "\n" + config.file().text();
    return config.hint("node.roles").orElse("").contains("cluster_manager")
        || text.toLowerCase(Locale.ROOT).contains(OPENSEARCH);
  }

  private static Optional<String> firstKey(List<Config> configs, Pattern pattern) {
    return configs.stream().flatMap(config -> config.keys(pattern).stream()).findFirst();
  }

  String title() {
    String product = type.equals(OPENSEARCH) ? "OpenSearch" : "Elasticsearch";
    return isFixed ? version.after(product) : product;
  }
}
