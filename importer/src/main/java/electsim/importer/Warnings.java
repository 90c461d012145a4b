package electsim.importer;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The assumptions that could change the answer a great deal, each said once. */
final class Warnings {
  private final Set<String> messages = new LinkedHashSet<>();

  void add(String message) {
    messages.add(message);
  }

  List<String> all() {
    return List.copyOf(messages);
  }
}
