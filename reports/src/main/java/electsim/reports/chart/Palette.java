package electsim.reports.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each algorithm a colour that colour-blind readers can tell from the others. A built-in type
 * has the same one in every report. The colours are Okabe and Ito's, and two of Paul Tol's.
 */
public final class Palette {
  private record Swatch(String type, int rgb) {}

  private static final List<Swatch> SWATCHES =
      List.of(
          new Swatch("raft", 0x0072B2),
          new Swatch("zookeeper", 0xD55E00),
          new Swatch("etcd", 0x009E73),
          new Swatch("zen", 0xCC79A7),
          new Swatch("bully", 0x606060),
          new Swatch("zookeeper-optimized", 0xE69F00),
          new Swatch("raft-optimized", 0x56B4E9),
          new Swatch("consul", 0x882255),
          new Swatch("", 0x332288));

  private final Map<String, Pen> pens = new HashMap<>();

  /**
   * Shares out the colours. The first label of each type gets that type's, and the rest get those
   * that are left.
   *
   * @param typesByLabel in the scenario's order
   */
  public Palette(Map<String, String> typesByLabel) {
    List<Swatch> free = new ArrayList<>(SWATCHES);
    typesByLabel.forEach(
        (label, type) -> {
          for (Swatch swatch : SWATCHES) {
            if (swatch.type().equals(type) && free.remove(swatch)) {
              pens.put(label, Pen.solid(new Color(swatch.rgb())));
            }
          }
        });
    int next = SWATCHES.size();
    for (String label : typesByLabel.keySet()) {
      if (!pens.containsKey(label)) {
        pens.put(label, free.isEmpty() ? nth(next++) : Pen.solid(new Color(free.remove(0).rgb())));
      }
    }
  }

  public Pen pen(String label) {
    return pens.getOrDefault(label, Pen.NEUTRAL);
  }

  /** The pen of an algorithm's type, for a chart that shows each type once. */
  public static Pen ofType(String type) {
    return new Palette(Map.of(type, type)).pen(type);
  }

  /** For series that are not algorithms. Once the colours run out, they return with dashes. */
  public static Pen nth(int index) {
    Color color = new Color(SWATCHES.get(index % SWATCHES.size()).rgb());
    return Pen.solid(color).dashed(index / SWATCHES.size());
  }
}
