package electsim.importer.etcd;

import electsim.core.api.Release;
import electsim.importer.cluster.Version;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Image;
import electsim.importer.wrapping.Warnings;
import electsim.importer.wrapping.Wrapping;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the {@code ClusterConfiguration} from which kubeadm writes etcd's manifests. */
final class Kubeadm {
  private static final String ARGUMENTS = "etcd.local.extraArgs.";
  private static final String VARIABLES = "etcd.local.extraEnvs.";

  private Kubeadm() {}

  static boolean wrote(Config config) {
    return config.hint("kind").orElse("").equals("ClusterConfiguration");
  }

  /** The flags that etcd is given, under its own keys. */
  static Config settings(Config kubeadm, Warnings warnings) {
    if (kubeadm.hasAny("etcd.external.endpoints")) {
      throw kubeadm.bad(
          "is kubeadm's configuration for an external etcd, whose settings it does not hold; give those of its members");
    }
    Config config = new Config(kubeadm.file(), Wrapping.YAML, warnings);
    for (String key : kubeadm.keys(Pattern.compile("etcd\\..+"))) {
      // A flag that is anywhere else keeps its whole key, and so is seen to be misplaced.
      String own =
          key.startsWith(VARIABLES)
              ? EtcdReader.keyOf(key.substring(VARIABLES.length()))
              : key.replace(ARGUMENTS, "");
      kubeadm.all(key).forEach(value -> config.put(own, value));
    }
    config.assume("snapshot-count", "10000", "what kubeadm sets");
    return config;
  }

  /** That of the image's tag, or else the one that came with the release of Kubernetes. */
  static Version version(Config kubeadm) {
    Optional<String> tag = kubeadm.hint("etcd.local.imageTag");
    if (tag.isPresent()) {
      return Version.ofTag(new Image("etcd", tag.get()));
    }
    return kubeadm
        .hint("kubernetesVersion")
        .flatMap(text -> Release.parse(text.replaceFirst("^stable-", "")))
        .filter(release -> release.isBefore(1, 34))
        .map(release -> Version.assumed(etcdOf(release), "that of Kubernetes " + release))
        .orElse(Version.UNKNOWN);
  }

  private static String etcdOf(Release kubernetes) {
    if (kubernetes.isBefore(1, 17)) {
      return "3.3";
    }
    return kubernetes.isBefore(1, 22) ? "3.4" : "3.5";
  }
}
