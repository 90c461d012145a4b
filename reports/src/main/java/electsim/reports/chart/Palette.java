package electsim.reports.chart;

import java.awt.Color;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each algorithm a colour and a marker. A built-in type has the same ones in every report.
 * The colours are Okabe and Ito's and Paul Tol's, which suit colour-blind readers; but nobody can
 * tell twelve colours apart, and print may have none, so the markers differ too.
 */
public final class Palette {
  private record Swatch(String type, int rgb, Marker marker) {
    Pen pen() {
      return new Pen(new Color(rgb), 0, marker);
    }
  }

  /** Related types share a shape. */
  private static final List<Swatch> SWATCHES =
      List.of(
          new Swatch("raft", 0x0072B2, Marker.CIRCLE),
          new Swatch("zookeeper", 0xD55E00, Marker.SQUARE),
          new Swatch("etcd", 0x009E73, Marker.TRIANGLE),
          new Swatch("zen", 0xCC79A7, Marker.WEDGE),
          new Swatch("bully", 0x606060, Marker.OPEN_WEDGE),
          new Swatch("zookeeper-optimized", 0xE69F00, Marker.OPEN_SQUARE),
          new Swatch("raft-optimized", 0x56B4E9, Marker.OPEN_CIRCLE),
          new Swatch("consul", 0x882255, Marker.OPEN_TRIANGLE),
          new Swatch("kraft", 0x332288, Marker.STAR),
          new Swatch("opensearch", 0x999933, Marker.DIAMOND),
          new Swatch("elasticsearch", 0x117733, Marker.OPEN_DIAMOND),
          new Swatch("paxos", 0xAA4499, Marker.OPEN_STAR));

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
              pens.put(label, swatch.pen());
            }
          }
        });
    int next = SWATCHES.size();
    for (String label : typesByLabel.keySet()) {
      if (!pens.containsKey(label)) {
        pens.put(label, free.isEmpty() ? nth(next++) : free.remove(0).pen());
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
    return SWATCHES.get(index % SWATCHES.size()).pen().dashed(index / SWATCHES.size());
  }
}
