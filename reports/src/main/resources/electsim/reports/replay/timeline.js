"use strict";

/** The diagram: the strips on top, then a lane for each node. It owns the zoom. */
class Timeline {
  static STRIP = 20;
  static NAMED_LANE = 14;
  static AXIS = 22;
  static NARROWEST_VIEW = 20;
  static NARROWEST_LABEL = 44;

  /** Below so many pixels a span is a plain mark, with no edge and no parts. */
  static NARROW = 6;

  /** The tallest that a lane may be, and the time that the axis must span beyond its own recording. */
  tallestLane = Infinity;
  sharedExtent = [Infinity, -Infinity];

  constructor(element, { onSeek, onZoom, onPoint }) {
    this.element = d3.select(element);
    this.svg = this.element.select("svg");
    this.layers = Object.fromEntries(
      ["axis", "shades", "lanes", "states", "seats", "gaps", "strips", "labels"].map((name) => [
        name,
        this.svg.append("g").attr("class", `replay-${name}`),
      ]),
    );
    this.arrows = new Arrows(element.querySelector("canvas"));
    this.zoom = d3
      .zoom()
      .clickDistance(3)
      .duration(0)
      .filter(Timeline.#zooms)
      .on("zoom", ({ transform }) => {
        this.x = transform.rescaleX(this.wholeX);
        this.draw();
        onZoom();
      });
    this.element.call(this.zoom).on("click", (event) => onSeek(this.x.invert(d3.pointer(event)[0])));
    this.element.on("pointermove.lane click.lane", (event) => {
      const lane = Math.floor((d3.pointer(event)[1] - this.top) / this.laneHeight);
      if (lane >= 0 && lane < this.recording.nodes.length) onPoint(lane);
    });
  }

  /** The bare wheel and a single finger are left to scroll the page. */
  static #zooms(event) {
    if (event.type === "wheel") return event.ctrlKey || event.metaKey;
    return event.type === "touchstart" ? event.touches.length > 1 : !event.button;
  }

  load(recording, view) {
    this.recording = recording;
    this.roles = recording.roleSpans();
    this.strips = Strips.of(recording);
    this.top = this.strips.length * Timeline.STRIP + 8;
    this.seats = recording.hasSeats ? recording.seatSpans() : [];
    this.pointed = undefined;
    this.shades = [...recording.faults.values()].flatMap((fault) =>
      fault.nodes.map((id) => ({ from: fault.from, to: fault.to, lane: recording.indexOf.get(id) })),
    );
    this.layOut(view);
  }

  get view() {
    return this.x.domain();
  }

  layOut(view) {
    const { nodes } = this.recording;
    const width = Math.max(240, this.element.node().clientWidth);
    const withSites = width > 600 && nodes.length <= 30;
    const names = nodes.map((node) => (withSites ? this.#name(node) : `${node.id}`));
    const left = 14 + d3.max(["outage", ...names], (name) => this.arrows.widthOf(name, true));
    const right = width - 14;
    this.laneHeight = Math.min(this.tallestLane, nodes.length <= 3 ? 76 : 56, (width > 600 ? 510 : 404) / nodes.length);
    this.crowded = this.laneHeight < Timeline.NAMED_LANE;
    if (this.crowded && this.tall) this.laneHeight = Timeline.NAMED_LANE;
    this.barHeight = this.laneHeight < 12 ? this.laneHeight : Math.min(18, Math.max(10, this.laneHeight * 0.55));
    this.bottom = this.top + nodes.length * this.laneHeight;
    this.svg.attr("width", width).attr("height", this.bottom + Timeline.AXIS);
    this.svg.attr("viewBox", [0, 0, width, this.bottom + Timeline.AXIS]);
    this.arrows.resize(width, this.bottom);
    this.element.select(".replay-cursor").style("height", `${this.bottom}px`);
    this.#drawLabels(names, left - 8);

    const [ownFrom, ownEnd] = this.recording.extent;
    const [from, end] = [Math.min(ownFrom, this.sharedExtent[0]), Math.max(ownEnd, this.sharedExtent[1])];
    const extent = [[left, 0], [right, this.bottom]];
    this.wholeX = d3.scaleLinear([from, end], [left, right]);
    this.zoom.extent(extent).translateExtent(extent).scaleExtent([1, (end - from) / Timeline.NARROWEST_VIEW]);
    this.show(view);
  }

  /** Zooms and pans to a span of time, as far as the recording reaches. */
  show([from, to]) {
    const [first, last] = this.wholeX.domain();
    const span = Math.min(last - first, Math.max(Timeline.NARROWEST_VIEW, to - from));
    const start = Math.max(first, Math.min(from, last - span));
    const transform = d3.zoomIdentity
      .translate(this.wholeX.range()[0], 0)
      .scale((last - first) / span)
      .translate(-this.wholeX(start), 0);
    this.element.call(this.zoom.transform, transform);
  }

  moveCursor(time) {
    const [from, to] = this.view;
    this.element
      .select(".replay-cursor")
      .style("left", `${this.x(time)}px`)
      .style("display", time < from - 0.5 || time > to + 0.5 ? "none" : null);
  }

  /** Where lanes are too thin for names, outlines one and says whose it is and what it is doing. */
  point(lane, time) {
    this.pointed = lane;
    const marker = this.element.select(".replay-lane").style("display", this.crowded && lane !== undefined ? null : "none");
    if (lane === undefined) return;
    marker.style("top", `${this.top + lane * this.laneHeight}px`).style("height", `${this.laneHeight}px`);
    marker.select("span").text(`Node ${this.recording.nodes[lane].id}: ${this.recording.stateAt(lane, time).text}`);
  }

  draw() {
    const { layers, recording, laneHeight, barHeight } = this;
    const { STRIP } = Timeline;
    const middle = (lane) => this.top + (lane + 0.5) * laneHeight;
    const barTop = (span) => middle(span.lane) - barHeight / 2;
    this.#drawAxis();
    layers.strips
      .selectChildren("g")
      .data(this.strips)
      .join("g")
      .attr("class", (strip) => `replay-${strip.kind}-strip`)
      .attr("opacity", (strip) => this.#density(strip.spans))
      .each((strip, row, groups) => {
        const isWide = ({ from, to }) => to === Infinity || this.x(to) - this.x(from) >= Timeline.NARROW;
        const spans = strip.spans.flatMap((span) => (span.parts && isWide(span) ? span.parts : span));
        this.#drawSpans(d3.select(groups[row]), spans, () => row * STRIP, STRIP, true);
      });
    this.#drawSpans(layers.shades, this.shades, (span) => this.top + span.lane * laneHeight, laneHeight);
    this.#drawSpans(layers.lanes, this.roles, barTop, barHeight);
    this.#drawSpans(layers.states, barHeight < 14 ? [] : this.#legibleStates(), barTop, barHeight);
    const seatHeight = Math.min(13, (laneHeight - barHeight) / 2);
    // Under its lane if there is room, and otherwise as a veil over it.
    layers.seats.classed("replay-veils", seatHeight < 11);
    if (seatHeight < 11) this.#drawSpans(layers.seats, this.seats.map((span) => ({ ...span, text: "" })), barTop, barHeight);
    else this.#drawSpans(layers.seats, this.seats, (span) => barTop(span) + barHeight, seatHeight);
    this.#drawSpans(layers.gaps, recording.gaps, () => this.top - 8, 8);
    const messages = recording.messages.filter((message) => this.heartbeats || !message.routine);
    this.arrows.draw(messages, this.x, (id) => middle(recording.indexOf.get(id)), barHeight < 8 ? 0 : barHeight / 2, laneHeight - barHeight, this.top);
  }

  /** Marks so many that they run together are as dark as the share of the time that they cover. */
  #density(spans) {
    const [first, last] = this.view;
    const lengths = spans.map(({ from, to }) => Math.min(to, last) - Math.max(from, first)).filter((length) => length >= 0);
    const crowded = lengths.length * Timeline.NARROW > this.x(last) - this.x(first);
    return crowded ? 0.35 + (0.65 * d3.sum(lengths)) / (last - first) : null;
  }

  /** The states that are wide enough to read. In a role with none, the words that they all share. */
  #legibleStates() {
    const [first, last] = this.view;
    const isWide = ({ from, to }) =>
      this.x(Math.min(to, last)) - this.x(Math.max(from, first)) > Timeline.NARROWEST_LABEL;
    return this.roles.filter(isWide).flatMap((role) => {
      const wide = role.states.filter(isWide);
      if (wide.length || !role.states.length) return wide;
      const texts = role.states.map((state) => state.text.split(", "));
      const shared = texts[0].findIndex((part, index) => texts.some((parts) => parts[index] !== part));
      return { ...role, text: texts[0].slice(0, shared < 0 ? undefined : shared).join(", ") };
    });
  }

  #drawSpans(layer, spans, top, height, bold = false) {
    const [first, last] = [Math.max(this.view[0], this.recording.extent[0]), Math.min(this.view[1], this.recording.extent[1])];
    const marked = new Set();
    const boxes = spans
      .filter((span) => first <= last && span.from <= last && span.to >= first)
      .map((span) => {
        const x = this.x(Math.max(span.from, first));
        // However brief a vote is beside the wait before it, it stays visible.
        const width = Math.max(span.lane === undefined ? 3 : 1, this.x(Math.min(span.to, last)) - x);
        const fits = span.text && width > (span.shorter ? Timeline.NARROWEST_LABEL / 2 : Timeline.NARROWEST_LABEL);
        return { span, x, width, text: fits ? this.#fit(span.text, width - 10, bold, span.shorter) : "" };
      })
      .filter(({ span, x, width }) => {
        // Of thousands that fall on one pixel, one will do.
        const place = `${span.lane} ${span.role} ${Math.round(x)}`;
        return width > 3 || (!marked.has(place) && marked.add(place));
      });
    const groups = layer
      .selectAll("g")
      .data(boxes)
      .join((enter) => enter.append("g").call((g) => ["title", "rect", "text"].forEach((tag) => g.append(tag))))
      .classed("replay-narrow", (box) => box.width < Timeline.NARROW)
      .attr("data-role", (box) => box.span.role)
      .attr("transform", (box) => `translate(${box.x},${top(box.span)})`);
    groups.select("rect").attr("width", (box) => box.width).attr("height", height);
    groups.select("text").attr("x", 6).attr("y", height / 2).text((box) => box.text);
    groups.select("title").text((box) => box.span.text);
  }

  #drawAxis() {
    const [left, right] = this.x.range();
    const [from, to] = this.view;
    const count = Math.max(2, (right - left) / (right > 500 ? 120 : 95));
    const step = d3.tickStep(from, to, count);
    const fits = (time) => this.x(time) + this.arrows.widthOf(Spell.tick(time, step)) / 2 < right + 14;
    const axis = d3
      .axisBottom(this.x)
      .ticks(count)
      .tickSize(this.top - this.bottom)
      .tickFormat((time) => (fits(time) ? Spell.tick(time, step) : ""));
    this.layers.axis.attr("transform", `translate(0,${this.bottom})`).call(axis);
  }

  #drawLabels(names, x) {
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((lanes) => lanes * this.laneHeight >= Timeline.NAMED_LANE);
    const all = names.map((text, lane) => ({ text, y: this.top + (lane + 0.5) * this.laneHeight, isNode: true }));
    // Where only some lanes can be named, those of the leaders come first.
    const leaders = this.roles.filter((span) => span.role === "leader").map((span) => all[span.lane]);
    const lanes = [];
    for (const label of [...leaders, ...all.filter((_, lane) => (lane + 1) % every === 0)]) {
      if (lanes.every((other) => Math.abs(other.y - label.y) >= 12)) lanes.push(label);
    }
    const strips = this.strips.map(({ name }, row) => ({ text: name, y: (row + 0.5) * Timeline.STRIP }));
    this.layers.labels
      .selectAll("text")
      .data([...strips, ...lanes])
      .join("text")
      .classed("replay-id", (label) => label.isNode)
      .attr("x", x)
      .attr("y", (label) => label.y)
      .text((label) => label.text);
  }

  #name(node) {
    const site = this.#fit(node.site, 100, true);
    return [site, node.seat === "observer" && !this.recording.hasSeats ? "observer" : "", node.id].filter((part) => part !== "").join(" ");
  }

  /** Shortens a text to a width: to one of its own `shorter` forms, or else to whole clauses, to its name without figures, or with an ellipsis. */
  #fit(text, width, bold, shorter) {
    const fits = (each) => this.arrows.widthOf(each, bold) <= width;
    if (shorter) return [text, ...shorter].find(fits) ?? "";
    const clauses = [...text.matchAll(/, (?!\d|[^(]*\))/g)].map((comma) => text.slice(0, comma.index)).reverse();
    const name = text.replace(/( of)? \d.*/, "");
    const cut = d3.range(Math.min(text.length, width / 3) | 0, 9, -1).map((end) => `${text.slice(0, end)}…`);
    return [text, ...clauses, name, ...cut].find(fits) ?? "";
  }
}
