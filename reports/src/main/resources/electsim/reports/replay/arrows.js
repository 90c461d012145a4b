"use strict";

/** Draws messages as arrows between lanes. There may be thousands, so it uses a canvas. */
class Arrows {
  static MOST_DRAWN = 1500;
  static MOST_WITH_HEADS = 400;
  static MOST_WITH_LABELS = 60;

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    const style = getComputedStyle(canvas);
    this.colour = (kind) => style.getPropertyValue(`--${kind}`);
    this.font = `11px ${style.fontFamily}`;
  }

  /** How wide a text is in the diagram's font. */
  widthOf(text, bold = false) {
    this.context.font = `${bold ? "600 " : ""}${this.font}`;
    return this.context.measureText(text).width;
  }

  resize(width, height) {
    const ratio = devicePixelRatio;
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.context.scale(ratio, ratio);
    this.height = height;
  }

  /** x places a time and y a node's lane. Bars reach `inset` either side of that, and are `gap` apart below `top`. */
  draw(messages, x, y, inset, gap, top) {
    const context = this.context;
    const [left, right] = x.range();
    const [from, to] = x.domain();
    const inView = messages.filter(
      (message) => message.node !== message.to && message.at <= to && (message.arrived ?? message.at) >= from,
    );
    // More would only be a black block. A random share, unlike every nth, favours no receiver.
    const share = Arrows.MOST_DRAWN / inView.length;
    const arrows = inView.filter((message) => message.lot < share).map((message) => Arrows.#place(message, x, y, inset));
    context.clearRect(0, 0, this.canvas.width, this.height);
    context.save();
    context.beginPath();
    context.rect(left, 0, right - left, this.height);
    context.clip();
    const byKind = d3.group(arrows, (arrow) => arrow.kind);
    for (const kind of ["heartbeat", "other", "lost", "election"]) {
      this.#drawAll(byKind.get(kind) ?? [], kind, arrows.length <= Arrows.MOST_WITH_HEADS);
    }
    if (arrows.length <= Arrows.MOST_WITH_LABELS && gap > 16) this.#label(arrows, left, right, gap);
    if (share < 1) {
      const text = `${d3.format(",")(arrows.length)} of ${Spell.count(inView.length, "message")} drawn`;
      this.#write(text, left + 40, top + 10, "ink");
    }
    context.restore();
  }

  /** A message that never arrives stops short of the lane that it was meant for. */
  static #place(message, x, y, inset) {
    const direction = Math.sign(y(message.to) - y(message.node));
    const [x0, y0] = [x(message.at), y(message.node) + direction * inset];
    const y1 = y(message.to) - direction * inset;
    if (message.arrived !== undefined) {
      return { message, kind: message.kind, x0, y0, x1: x(message.arrived), y1, arrives: true };
    }
    const short = Math.min(9, Math.abs(y1 - y0) * 0.4);
    return { message, kind: message.lost ? "lost" : message.kind, x0, y0, x1: x0 + 4, y1: y1 - direction * short };
  }

  #drawAll(arrows, kind, withHeads) {
    const context = this.context;
    context.strokeStyle = context.fillStyle = this.colour(kind);
    // The more there are, the fainter each is, so that the lanes show through a storm.
    const alpha = Math.min(0.9, 7 / Math.sqrt(arrows.length));
    for (const arrow of arrows) {
      context.globalAlpha = kind === "lost" && arrow.message.routine ? alpha / 2 : alpha;
      context.setLineDash(arrow.message.lost || !arrow.arrives ? [3, 3] : []);
      context.beginPath();
      context.moveTo(arrow.x0, arrow.y0);
      context.lineTo(arrow.x1, arrow.y1);
      context.stroke();
      context.setLineDash([]);
      if (withHeads && arrow.arrives) this.#head(arrow);
      if (withHeads && kind === "lost") this.#cross(arrow);
    }
    context.globalAlpha = 1;
  }

  #head({ x0, y0, x1, y1 }) {
    const angle = Math.atan2(y1 - y0, x1 - x0);
    this.context.beginPath();
    this.context.moveTo(x1, y1);
    for (const side of [angle - 0.38, angle + 0.38]) {
      this.context.lineTo(x1 - 7 * Math.cos(side), y1 - 7 * Math.sin(side));
    }
    this.context.fill();
  }

  #cross({ x1, y1 }) {
    this.context.beginPath();
    for (const rise of [-3, 3]) {
      this.context.moveTo(x1 - 3, y1 - rise);
      this.context.lineTo(x1 + 3, y1 + rise);
    }
    this.context.stroke();
  }

  /** Names the arrows that zooming has spread out, in the first gap that they cross, once a broadcast. */
  #label(arrows, left, right, gap) {
    const taken = [];
    for (const { message, kind, x0, y0, x1, y1 } of arrows.filter((arrow) => arrow.x1 - arrow.x0 > 12)) {
      const name = Spell.type(message);
      const width = this.widthOf(name);
      const along = gap / 2 / Math.abs(y1 - y0);
      const box = { x: x0 + (x1 - x0) * along - width / 2, y: y0 + (y1 - y0) * along, width, message };
      const collides = (other) =>
        (other.message.at === message.at && other.message.node === message.node) ||
        (Math.abs(other.y - box.y) < 12 && other.x < box.x + width + 6 && box.x < other.x + other.width + 6);
      if (box.x < left || box.x + width > right || taken.some(collides)) continue;
      taken.push(box);
      this.#write(name, box.x, box.y, kind === "heartbeat" ? "muted" : kind);
    }
  }

  /** With a halo, to stay legible over arrows. */
  #write(text, x, y, colour) {
    const halo = { strokeStyle: "#fff", lineWidth: 4, lineJoin: "round" };
    Object.assign(this.context, halo, { font: this.font, textBaseline: "middle", fillStyle: this.colour(colour) });
    this.context.strokeText(text, x, y);
    this.context.fillText(text, x, y);
  }
}
