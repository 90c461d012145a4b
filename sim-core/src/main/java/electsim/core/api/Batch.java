package electsim.core.api;

import java.util.List;

/**
 * Several messages in one packet. They are counted and delivered one by one, but share one latency,
 * one chance of loss, one header and the packet's part of the processing time.
 */
public record Batch(List<Message> messages) implements Message {
  /** Copies the list, so the caller may reuse it. */
  public Batch {
    messages = List.copyOf(messages);
  }

  @Override
  public long sizeBytes() {
    return HEADER_BYTES + messages.stream().mapToLong(m -> m.sizeBytes() - PACKET_BYTES).sum();
  }
}
