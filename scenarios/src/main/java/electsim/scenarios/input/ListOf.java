package electsim.scenarios.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** A list of values of one shape. Paths count its items from 0. */
public record ListOf<T>(Shape<T> item, int least, int most) implements Shape<List<T>> {
  @Override
  public List<T> read(Value value) {
    return items(value).stream().map(each -> each.as(item)).toList();
  }

  @Override
  public Value fill(Value value) {
    return Value.list(value.origin(), items(value).stream().map(item::fill).toList());
  }

  private List<Value> items(Value value) {
    List<Value> items = value.items();
    if (items.size() < least) {
      throw value.error("is empty; list at least one");
    }
    if (items.size() > most) {
      throw value.error("has " + items.size() + " items, above the limit of " + most);
    }
    return items;
  }

  @Override
  public Value change(Value value, String path, Change change) {
    int size = value.isList() ? value.items().size() : 0;
    String step = Change.firstStep(path);
    if (!step.matches("\\d{1,9}") || Integer.parseInt(step) >= size) {
      throw change.matchesNothing(
          size == 0
              ? "the list there is empty; set it whole"
              : "\"" + step + "\" must be a position in the list, from 0 to " + (size - 1));
    }
    int index = Integer.parseInt(step);
    Value changed = change.applyTo(value.items().get(index), item, path, step);
    if (!changed.scalar().isNull()) {
      return value.withItem(index, changed);
    }
    List<Value> rest = new ArrayList<>(value.items());
    rest.remove(index);
    return Value.list(value.origin(), rest);
  }

  @Override
  public ObjectNode schema() {
    ObjectNode schema = Shape.schemaOf("array").put("minItems", least).put("maxItems", most);
    return schema.set("items", item.schema());
  }
}
