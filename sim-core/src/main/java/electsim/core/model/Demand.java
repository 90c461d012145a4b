package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

/** When a workload's requests fall due. */
public sealed interface Demand {
  boolean hasWrites();

  boolean hasReads();

  /** How the requests of an open loop are spaced. */
  enum Arrivals {
    FIXED,
    POISSON
  }

  /** Requests fall due at their rates, whatever has become of earlier ones. */
  record OpenLoop(double writesPerSecond, double readsPerSecond, Arrivals arrivals)
      implements Demand {
    public OpenLoop {
      requireRate(writesPerSecond, "writesPerSecond");
      requireRate(readsPerSecond, "readsPerSecond");
      require(
          writesPerSecond + readsPerSecond > 0,
          "writesPerSecond",
          "must be above 0, unless readsPerSecond is");
    }

    private static void requireRate(double perSecond, String key) {
      require(perSecond >= 0 && perSecond <= 1e7, key, "must be from 0 to 10,000,000");
    }

    @Override
    public boolean hasWrites() {
      return writesPerSecond > 0;
    }

    @Override
    public boolean hasReads() {
      return readsPerSecond > 0;
    }
  }

  /** Each client thinks, makes one request, and waits for it to end. */
  record ClosedLoop(int clients, Distribution thinkTime, double readShare) implements Demand {
    public ClosedLoop {
      require(
          clients > 0 && clients <= Workload.MAX_OUTSTANDING,
          "clients",
          "must be from 1 to 1,000,000");
      InvalidSetting.requireShare(readShare, "readShare");
    }

    @Override
    public boolean hasWrites() {
      return readShare < 1;
    }

    @Override
    public boolean hasReads() {
      return readShare > 0;
    }
  }
}
