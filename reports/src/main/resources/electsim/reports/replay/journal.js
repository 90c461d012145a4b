"use strict";

/** The events around the cursor, in the words of the text trace. Stepping moves along these. */
class Journal {
  static LINES_EACH_SIDE = 60;

  constructor(element, { onSeek }) {
    this.list = d3.select(element);
    this.onSeek = onSeek;
  }

  load(recording) {
    this.lines = [];
    this.shown = null;
    let broadcast = null;
    for (const event of recording.events) {
      if (event.routine || event.at < recording.from) continue;
      if (["verb", "at", "node", "text"].every((key) => broadcast?.[key] === event[key])) {
        broadcast.receivers.push(event.to);
        continue;
      }
      this.lines.push({ ...event, receivers: [event.to] });
      // A copy that is lost at once does not break up its broadcast.
      if (!event.reason) broadcast = event.verb === "sends" ? this.lines.at(-1) : null;
    }
    this.roleChanges = recording
      .roleSpans()
      .map((span) => ({ at: span.from }))
      .filter((change) => change.at >= recording.from)
      .sort((a, b) => a.at - b.at);
  }

  /** The time of the next event in a direction, 1 or -1, or undefined if there is none. */
  neighbour(time, direction, rolesOnly) {
    const events = rolesOnly ? this.roleChanges : this.lines;
    const { left, right } = Recording.byTime;
    return events[direction > 0 ? right(events, time) : left(events, time) - 1]?.at;
  }

  show(time) {
    const past = Recording.byTime.right(this.lines, time);
    if (past === this.shown) return;
    this.shown = past;
    const now = this.lines[past - 1]?.at;
    const first = Math.max(0, past - Journal.LINES_EACH_SIDE);
    const rows = this.list
      .selectAll("li")
      .data(this.lines.slice(first, past + Journal.LINES_EACH_SIDE))
      .join("li")
      .classed("replay-now", (line) => line.at === now)
      .classed("replay-later", (line) => line.at > time)
      .classed("replay-headline", (line) => line.node === undefined && !line.message)
      .on("click", (_, line) => this.onSeek(line.at));
    rows.selectAll("span").data(Journal.#cells).join("span").text((cell) => cell);

    const list = this.list.node();
    const current = rows.nodes()[past - first - 1];
    list.scrollTop = current ? current.offsetTop + current.offsetHeight - 0.7 * list.clientHeight : 0;
  }

  static #cells({ at, node, verb, text, message, reason, receivers }) {
    const time = Spell.millis(at);
    if (verb === "sends") {
      const to = receivers.length > 8 ? Spell.count(receivers.length, "node") : receivers.join(", ");
      return [time, node, verb, `to ${to}: ${text}`];
    }
    if (verb === "gets") return [time, message.to, verb, `from ${message.node}: ${message.text}`];
    if (message) return [time, message.node, verb, `${Spell.type(message)} to ${message.to}: ${reason}`];
    return [time, node, verb, text];
  }
}
