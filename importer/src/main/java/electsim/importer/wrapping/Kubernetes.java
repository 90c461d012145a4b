package electsim.importer.wrapping;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the containers of Kubernetes manifests, with what their ConfigMaps give them. */
final class Kubernetes {
  private static final Set<String> WORKLOADS =
      Set.of(
          "Pod", "StatefulSet", "Deployment", "DaemonSet", "ReplicaSet", "ReplicationController");

  private static final Pattern OWN_API =
      Pattern.compile("(?!kubeadm)(\\w+/|[\\w.]+\\.k8s\\.io/)?v\\w+");

  private record Workload(GivenFile file, JsonNode manifest) {}

  private final Set<GivenFile> manifests = new LinkedHashSet<>();
  private final List<Workload> workloads = new ArrayList<>();
  private final Map<String, Map<String, GivenFile>> configMaps = new LinkedHashMap<>();

  /** Takes a manifest; false if it is none, or of a kind that an operator or a tool has added. */
  boolean add(GivenFile file, JsonNode manifest) {
    String kind = manifest.path("kind").asText();
    if (kind.endsWith("List")) {
      manifest.path("items").forEach(item -> add(file, item));
    } else if (kind.equals("ConfigMap")) {
      Map<String, GivenFile> files = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> entry : manifest.path("data").properties()) {
        String part = name(manifest) + "/" + entry.getKey();
        files.put(entry.getKey(), file.holding(part, Trees.text(entry.getValue())));
      }
      configMaps.put(name(manifest), files);
    } else if (WORKLOADS.contains(kind) || (kind.isEmpty() && pod(manifest).has("containers"))) {
      workloads.add(new Workload(file, manifest));
    } else if (kind.isEmpty() || !OWN_API.matcher(manifest.path("apiVersion").asText()).matches()) {
      return false;
    }
    manifests.add(file);
    return true;
  }

  /** The files of manifests that start nothing, such as those of a Service or a ConfigMap. */
  Stream<GivenFile> ancillary() {
    return manifests.stream()
        .filter(file -> workloads.stream().noneMatch(each -> each.file().equals(file)));
  }

  /** Every entry of every ConfigMap. */
  List<GivenFile> files() {
    return configMaps.values().stream().flatMap(files -> files.values().stream()).toList();
  }

  List<Launch> launches() {
    List<Launch> launches = new ArrayList<>();
    for (Workload workload : workloads) {
      JsonNode manifest = workload.manifest();
      JsonNode containers = pod(manifest).path("containers");
      for (JsonNode container : containers) {
        String which =
            (name(manifest) + " " + (containers.size() > 1 ? container.path("name").asText() : ""))
                .strip();
        String source = workload.file().name() + (which.isEmpty() ? "" : " (" + which + ")");
        Launch base = new Launch(workload.file(), source);
        base.image = Image.parse(container.path("image").asText());
        container.path("volumeMounts").forEach(mount -> addMount(base, mount, pod(manifest)));
        int replicas = Unwrapped.replicas(base, Trees.text(manifest.at("/spec/replicas")));
        for (int i = 0; i < replicas; i++) {
          String pod = name(manifest) + (manifest.at("/spec/template").isObject() ? "-" + i : "");
          launches.addAll(start(base.copy(), container, pod, manifest));
        }
        Unwrapped.requireFewProcesses(workload.file(), launches.size());
      }
    }
    return launches;
  }

  private static String name(JsonNode manifest) {
    return manifest.at("/metadata/name").asText();
  }

  private static JsonNode pod(JsonNode manifest) {
    JsonNode spec = manifest.has("spec") ? manifest.path("spec") : manifest;
    return spec.has("template") ? spec.at("/template/spec") : spec;
  }

  private List<Launch> start(Launch launch, JsonNode container, String pod, JsonNode manifest) {
    if (pod.matches("\\w.*")) {
      launch.hosts.add(pod);
      launch.variables.put("HOSTNAME", pod);
    }
    for (JsonNode map : container.path("envFrom").findValues("configMapRef")) {
      String name = map.path("name").asText();
      if (!configMaps.containsKey(name)) {
        launch.missingVariables.add("the ConfigMap " + name);
      }
      entries(name).forEach((key, value) -> launch.variables.put(key, value.text()));
    }
    Map<String, String> fields =
        Map.of(
            "metadata.name",
            pod,
            "metadata.namespace",
            manifest.at("/metadata/namespace").asText("default"));
    Variables variables = new Variables(launch.file(), launch.variables);
    for (JsonNode variable : container.path("env")) {
      String name = variable.path("name").asText();
      launch.variables.put(
          name,
          variable.has("valueFrom")
              ? valueFrom(variable.path("valueFrom"), fields)
                  .orElse("$(" + name.replaceAll("\\W", "_") + ")")
              : variables.inKubernetes(Trees.text(variable.path("value"))));
    }
    List<String> words = new ArrayList<>(Trees.texts(container.path("command")));
    words.addAll(Trees.texts(container.path("args")));
    return Shell.start(launch, words.stream().map(variables::inKubernetes).toList());
  }

  /** Empty for a secret, and for what is only known once the pod runs. */
  private Optional<String> valueFrom(JsonNode from, Map<String, String> fields) {
    JsonNode entry = from.path("configMapKeyRef");
    return Optional.ofNullable(entries(entry.path("name").asText()).get(entry.path("key").asText()))
        .map(GivenFile::text)
        .or(() -> Optional.ofNullable(fields.get(from.at("/fieldRef/fieldPath").asText())));
  }

  private Map<String, GivenFile> entries(String configMap) {
    return configMaps.getOrDefault(configMap, Map.of());
  }

  private void addMount(Launch launch, JsonNode mount, JsonNode pod) {
    String target = mount.path("mountPath").asText();
    JsonNode configMap =
        pod.path("volumes")
            .valueStream()
            .filter(volume -> volume.path("name").equals(mount.path("name")))
            .findFirst()
            .orElse(Json.object())
            .path("configMap");
    String name = configMap.path("name").asText();
    if (configMap.isMissingNode() || !configMaps.containsKey(name)) {
      launch.mounts.add(Mount.unknown(target));
      return;
    }
    Map<String, GivenFile> files = new HashMap<>(configMap.has("items") ? Map.of() : entries(name));
    for (JsonNode item : configMap.path("items")) {
      Optional.ofNullable(entries(name).get(item.path("key").asText()))
          .ifPresent(file -> files.put(item.path("path").asText(), file));
    }
    GivenFile single = files.get(mount.path("subPath").asText());
    launch.mounts.add(Mount.of(target, single == null ? files : Map.of("", single)));
  }
}
