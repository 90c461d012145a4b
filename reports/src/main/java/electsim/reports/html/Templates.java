package electsim.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;

/** Mustache templates, styles and scripts, kept as resources beside the class that uses them. */
public final class Templates {
  private Templates() {}

  /**
   * Fills in a template. It escapes every {@code {{value}}}, and finds its partials beside itself.
   *
   * @param model a record or a map; an empty string or a null skips a section
   */
  public static String render(Class<?> owner, String template, Object model) {
    return Mustache.compiler()
        .emptyStringIsFalse(true)
        .withLoader(partial -> new StringReader(resource(owner, partial + ".mustache")))
        .compile(resource(owner, template + ".mustache"))
        .execute(model);
  }

  /** The text of a resource, named as for {@link Class#getResource}. */
  public static String resource(Class<?> owner, String name) {
    try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
