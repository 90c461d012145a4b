package electsim.importer.wrapping;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The assumptions that could change the answer a great deal, each said once. */
public final class Warnings {
  private final Set<String> messages = new LinkedHashSet<>();

  public void add(String message) {
    messages.add(message);
  }

  public List<String> all() {
    return List.copyOf(messages);
  }
}
