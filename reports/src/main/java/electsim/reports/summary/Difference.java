package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.Scale;
import electsim.reports.table.Format;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * What a two-sample test says of one figure in two results, the most notable answer first.
 *
 * <p>The interval of the difference is made from the arms of the two intervals that face each other
 * (Zou and Donner's method, which is Newcombe's for shares and close to Welch's for means). A
 * percentile of few trials has no such arm, so it is also put to Mood's test: do the samples fall
 * on opposite sides of a line between the two figures more often than chance allows?
 */
enum Difference {
  DIFFERS,
  /** Neither a difference nor its absence has been shown. */
  TOO_FEW,
  /** The 95% interval of the difference lies within {@link #MARGIN}. */
  SAME;

  /** The chance of finding a difference where there is none. It is low, as a page has many. */
  static final double LEVEL = 0.01;

  /** Of the greater figure or, for shares, of the whole. */
  static final double MARGIN = 0.05;

  /** More trials than this add nothing that Mood's test needs, and make it slow. */
  private static final int MOST_COUNTED = 1000;

  static Difference between(Reading one, Reading other, Scale scale, double level) {
    Reading lesser = one.value() <= other.value() ? one : other;
    Reading greater = one.value() <= other.value() ? other : one;
    if (Double.isNaN(one.value()) || Double.isNaN(other.value())) {
      return TOO_FEW;
    } else if (!lesser.estimate().isKnown()) {
      return SAME;
    } else if (!couldDiffer(lesser, greater, LEVEL)) {
      return TOO_FEW;
    }
    boolean visible = !scale.format(lesser.value()).equals(scale.format(greater.value()));
    if (visible
        && couldDiffer(lesser, greater, level)
        && (armsFallShort(lesser, greater, level) || samplesPart(lesser, greater, level))) {
      return DIFFERS;
    }
    double margin = margin(scale, greater.value());
    return greater.estimate().isKnown()
            && widestGap(lesser.estimate(), greater.estimate()) <= margin
        ? SAME
        : TOO_FEW;
  }

  /** How far from a value another may lie, and be the same for any practical purpose. */
  static double margin(Scale scale, double value) {
    return MARGIN * (scale.unit() == Scale.Unit.SHARE ? 1 : value);
  }

  /** Such as "the same within 5%". */
  static String sameWithin(Measure measure) {
    boolean isShare = measure.scale().unit() == Scale.Unit.SHARE;
    return "the same within "
        + (isShare ? Format.number(100 * MARGIN) + " points" : Format.share(MARGIN));
  }

  /** What to add to a sentence that has given two figures. */
  String caveat(Measure measure) {
    return switch (this) {
      case DIFFERS -> "";
      case TOO_FEW -> ", but there are too few trials to tell that from noise";
      case SAME -> ", which is " + sameWithin(measure);
    };
  }

  /** Whether even samples that share no value would be unlikely enough to come by chance. */
  private static boolean couldDiffer(Reading lesser, Reading greater, double level) {
    int all = counted(lesser) + counted(greater);
    return CombinatoricsUtils.binomialCoefficientLog(all, counted(lesser)) >= Math.log(2 / level);
  }

  private static boolean armsFallShort(Reading lesser, Reading greater, double level) {
    double up = (lesser.estimate().high() - lesser.value()) * stretch(lesser, level);
    double down = (greater.value() - greater.estimate().low()) * stretch(greater, level);
    return greater.estimate().isKnown() && greater.value() - lesser.value() > Math.hypot(up, down);
  }

  /** By how much an arm of a 95% interval grows at another level. */
  private static double stretch(Reading reading, double level) {
    TDistribution t = new TDistribution(null, Math.max(1, counted(reading) - 1));
    return t.inverseCumulativeProbability(1 - level / 2) / t.inverseCumulativeProbability(0.975);
  }

  /** Fisher's exact test of the shares beyond the line, with a trial as one value. */
  private static boolean samplesPart(Reading lesser, Reading greater, double level) {
    if (lesser.ranked() == null || greater.ranked() == null) {
      return false;
    }
    double line = Math.min(Double.MAX_VALUE, (lesser.value() + greater.value()) / 2);
    int all = counted(lesser) + counted(greater);
    int ofLesser = counted(lesser) - wholeTrials(lesser, lesser.shareWithin(line));
    int ofGreater = wholeTrials(greater, greater.shareBeyond(line));
    return new HypergeometricDistribution(null, all, ofLesser + ofGreater, counted(greater))
            .upperCumulativeProbability(ofGreater)
        <= level / 2;
  }

  private static int wholeTrials(Reading reading, double share) {
    return (int) (share * counted(reading) + 1e-6);
  }

  private static int counted(Reading reading) {
    return (int) Math.min(MOST_COUNTED, reading.trials());
  }

  /** The end of the difference's 95% interval that is further from zero. */
  private static double widestGap(Estimate lesser, Estimate greater) {
    double gap = greater.value() - lesser.value();
    return Math.max(
        Math.hypot(greater.high() - greater.value(), lesser.value() - lesser.low()) + gap,
        Math.hypot(greater.value() - greater.low(), lesser.high() - lesser.value()) - gap);
  }
}
