package electsim.core.model;

import java.util.List;

/**
 * A seeded random stream (SplitMix64). It is spelled out here because the JDK does not promise that
 * its generators give the same numbers in every release.
 */
public final class Rng {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;
  private static final long FIRST_FACTOR = 0xbf58476d1ce4e5b9L;
  private static final long SECOND_FACTOR = 0x94d049bb133111ebL;

  // An ARM processor loads one of these with one instruction, and spells one out with four.
  private long gamma = GOLDEN_GAMMA;
  private long firstFactor = FIRST_FACTOR;
  private long secondFactor = SECOND_FACTOR;

  private long state;

  public Rng(long seed) {
    state = mix(seed);
  }

  /** A seed for the {@code index}th of the independent streams that {@code seed} stands for. */
  public static long derive(long seed, long index) {
    return mix(mix(seed) + (index + 1) * GOLDEN_GAMMA);
  }

  /** Starts again as a stream that is independent of {@code parent}. */
  public void reseedFrom(Rng parent) {
    state = parent.nextLong();
  }

  public long nextLong() {
    state += gamma;
    return mix(state, firstFactor, secondFactor);
  }

  /** Uniform strictly between 0 and 1. */
  public double nextDouble() {
    return toDouble(nextLong());
  }

  static double toDouble(long bits) {
    return ((bits >>> 12) + 0.5) * 0x1p-52;
  }

  /** Uniform from 0 up to but excluding {@code bound}; 0 if the bound is 0. */
  public long below(long bound) {
    return Math.multiplyHigh(nextLong() >>> 1, bound << 1);
  }

  /** Uniform from {@code low} up to but excluding {@code high}. */
  public long between(long low, long high) {
    return low + below(high - low);
  }

  public int nextInt(int bound) {
    return (int) below(bound);
  }

  public boolean chance(double probability) {
    return nextDouble() < probability;
  }

  public <T> T pick(List<T> choices) {
    return choices.get(nextInt(choices.size()));
  }

  /** Puts the list in a uniformly random order. */
  public <T> void shuffle(List<T> list) {
    for (int last = list.size() - 1; last > 0; last--) {
      list.set(last, list.set(nextInt(last + 1), list.get(last)));
    }
  }

  private static long mix(long value) {
    return mix(value, FIRST_FACTOR, SECOND_FACTOR);
  }

  private static long mix(long value, long firstFactor, long secondFactor) {
    long z = (value ^ (value >>> 30)) * firstFactor;
    z = (z ^ (z >>> 27)) * secondFactor;
    return z ^ (z >>> 31);
  }
}
