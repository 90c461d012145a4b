package electsim.scenarios;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Algorithm;
import electsim.scenarios.format.ScenarioFormat;
import electsim.scenarios.input.BadInput;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The algorithms that scenarios may name. */
public final class Catalog {
  private final List<Algorithm> algorithms;
  private final ScenarioFormat format;

  private Catalog(List<Algorithm> algorithms) {
    Set<String> types = new HashSet<>();
    for (Algorithm algorithm : algorithms) {
      if (!types.add(algorithm.type())) {
        throw new BadInput(
            "two algorithms have the type \"" + algorithm.type() + "\"; rename the plugin's");
      }
    }
    this.algorithms = algorithms.stream().sorted(Comparator.comparing(Algorithm::type)).toList();
    this.format = new ScenarioFormat(this.algorithms);
  }

  private static final class Installed {
    static final Catalog CATALOG = new Catalog(load(Catalog.class.getClassLoader()).toList());
  }

  /** Those on the class path. */
  public static Catalog installed() {
    return Installed.CATALOG;
  }

  /** These algorithms and some more. */
  public Catalog with(Algorithm... more) {
    List<Algorithm> all = new ArrayList<>(algorithms);
    all.addAll(List.of(more));
    return new Catalog(all);
  }

  /** These algorithms and those that a jar registers as services. */
  public Catalog withPlugin(Path jar) {
    String registration = "META-INF/services/" + Algorithm.class.getName();
    try (JarFile file = new JarFile(jar.toFile())) {
      if (file.getEntry(registration) == null) {
        throw BadInput.at(jar, 0, "registers no algorithm; name its class in " + registration);
      }
      ClassLoader loader =
          new URLClassLoader(new URL[] {jar.toUri().toURL()}, Catalog.class.getClassLoader());
      return with(
          load(loader)
              .filter(algorithm -> loader.equals(algorithm.getClass().getClassLoader()))
              .toArray(Algorithm[]::new));
    } catch (IOException e) {
      throw BadInput.of(jar, e);
    } catch (ServiceConfigurationError | LinkageError e) {
      throw BadInput.at(jar, 0, "cannot be loaded; build it against this electsim (" + e + ")");
    }
  }

  private static Stream<Algorithm> load(ClassLoader loader) {
    return ServiceLoader.load(Algorithm.class, loader).stream().map(ServiceLoader.Provider::get);
  }

  /** In the order of their types. */
  public List<Algorithm> algorithms() {
    return algorithms;
  }

  /** The JSON Schema of a scenario that may name these algorithms. */
  public ObjectNode schema() {
    return format.schema();
  }

  ScenarioFormat format() {
    return format;
  }
}
