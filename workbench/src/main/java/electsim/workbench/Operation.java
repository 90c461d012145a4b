package electsim.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;

/** Something that the page may ask for. Interrupting its thread stops it. */
interface Operation {
  /**
   * Does it.
   *
   * @param reply takes each answer, as a record or a map, as soon as that is known
   */
  void run(JsonNode request, Consumer<Object> reply);
}
