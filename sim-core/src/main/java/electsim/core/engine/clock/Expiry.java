package electsim.core.engine.clock;

/**
 * The engine's own deadline for something that usually succeeds long before it. The {@link Agenda}
 * does not wait for one, and skips to one that is inevitable as it would to an appointment.
 */
public abstract class Expiry extends Alarm {
  /** Whether it will ring unless an appointment comes first. */
  protected abstract boolean isInevitable();
}
