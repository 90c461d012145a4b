"use strict";

/** The events around the cursor, in the words of the text trace. Stepping moves along these. */
class Journal {
  static LINES_EACH_SIDE = 60;
  static MORE = 200;

  /** `current` shows the events at the cursor once more, for screens on which the list is out of sight. */
  constructor(element, current, { onSeek }) {
    this.element = element;
    this.list = d3.select(element).select("ol");
    this.current = d3.select(current);
    this.onSeek = onSeek;
    [this.earlier, this.later] = element.querySelectorAll("button");
    this.earlier.addEventListener("click", () => {
      const below = element.scrollHeight - element.scrollTop;
      this.#list(this.first - Journal.MORE, this.last);
      element.scrollTop = element.scrollHeight - below;
    });
    this.later.addEventListener("click", () => this.#list(this.first, this.last + Journal.MORE));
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
    this.now = this.lines[past - 1]?.at;
    const rows = this.#list(past - Journal.LINES_EACH_SIDE, past + Journal.LINES_EACH_SIDE);
    const current = rows.nodes()[past - this.first - 1];
    this.element.scrollTop = current ? current.offsetTop + current.offsetHeight - 0.7 * this.element.clientHeight : 0;
    this.#showCurrent(this.lines.slice(Recording.byTime.left(this.lines, this.now ?? Infinity), past));
  }

  #list(first, last) {
    [this.first, this.last] = [Math.max(0, first), Math.min(this.lines.length, last)];
    const offer = (button, count, noun) =>
      Object.assign(button, { hidden: !count, textContent: `${Spell.count(count, noun)}: show more` });
    offer(this.earlier, this.first, "earlier event");
    offer(this.later, this.lines.length - this.last, "later event");
    const rows = this.list
      .selectAll("li")
      .data(this.lines.slice(this.first, this.last))
      .join("li")
      .classed("replay-now", (line) => line.at === this.now)
      .classed("replay-later", (line) => !(line.at <= this.now))
      .classed("replay-headline", Journal.#isHeadline)
      .on("click", (_, line) => this.onSeek(line.at));
    rows.selectAll("span").data(Journal.#cells).join("span").text((cell) => cell);
    return rows;
  }

  #showCurrent(lines) {
    const words = d3.sort(lines.slice(0, 20), (line) => !Journal.#isHeadline(line)).map((line) => Journal.#cells(line).slice(1).join(" ").trim());
    this.current.text(words.join("; ") || "No event yet");
  }

  static #isHeadline(line) {
    return line.node === undefined && !line.message;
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
