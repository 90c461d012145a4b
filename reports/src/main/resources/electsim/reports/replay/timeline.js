"use strict";

/** The diagram: faults and the outage's phases on top, then a lane for each node. It owns the zoom. */
class Timeline {
  static STRIP = 20;
  static TOP = 2 * Timeline.STRIP + 8;
  static AXIS = 22;
  static NARROWEST_VIEW = 20;
  static CHARACTER = 6.4;

  constructor(element, { onSeek, onZoom }) {
    this.element = d3.select(element);
    this.svg = this.element.select("svg");
    this.layers = Object.fromEntries(
      ["axis", "shades", "lanes", "gaps", "faults", "phases", "labels"].map((name) => [
        name,
        this.svg.append("g").attr("class", `replay-${name}`),
      ]),
    );
    this.arrows = new Arrows(element.querySelector("canvas"));
    this.zoom = d3
      .zoom()
      .clickDistance(3)
      .filter(Timeline.#zooms)
      .on("zoom", ({ transform }) => {
        this.x = transform.rescaleX(this.wholeX);
        this.draw();
        onZoom();
      });
    this.element.call(this.zoom).on("click", (event) => onSeek(this.x.invert(d3.pointer(event)[0])));
  }

  /** The bare wheel and a single finger are left to scroll the page. */
  static #zooms(event) {
    if (event.type === "wheel") return event.ctrlKey || event.metaKey;
    return event.type === "touchstart" ? event.touches.length > 1 : !event.button;
  }

  load(recording, view) {
    this.recording = recording;
    this.roles = recording.roleSpans();
    this.phases = [...recording.outages.flatMap((outage) => recording.phases(outage)), ...recording.unsafeSpans()];
    this.faults = [...recording.faults.values()];
    this.shades = this.faults.flatMap((fault) =>
      fault.nodes.map((id) => ({ from: fault.from, to: fault.to, lane: recording.indexOf.get(id) })),
    );
    this.layOut(view);
  }

  get view() {
    return this.x.domain();
  }

  layOut(view) {
    const { nodes, from, to } = this.recording;
    const width = Math.max(240, this.element.node().clientWidth);
    const withSites = width > 600 && nodes.length <= 30;
    const names = nodes.map((node) => (withSites ? Timeline.#name(node) : `${node.id}`));
    const left = 14 + Timeline.CHARACTER * Math.max(6, d3.max(names, (name) => name.length));
    const right = width - 14;
    this.laneHeight = Math.min(nodes.length <= 3 ? 68 : 52, (width > 600 ? 510 : 404) / nodes.length);
    this.barHeight = this.laneHeight < 12 ? this.laneHeight : Math.min(18, this.laneHeight * 0.55);
    this.bottom = Timeline.TOP + nodes.length * this.laneHeight;
    this.svg.attr("width", width).attr("height", this.bottom + Timeline.AXIS);
    this.arrows.resize(width, this.bottom);
    this.element.select(".replay-cursor").style("height", `${this.bottom}px`);
    this.#drawLabels(names, left - 8);

    // The margin gives the states after the last event some width.
    const end = to + Math.max(Timeline.NARROWEST_VIEW, (to - from) * 0.03);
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

  draw() {
    const { layers, recording, laneHeight, barHeight } = this;
    const { STRIP, TOP } = Timeline;
    const middle = (lane) => TOP + (lane + 0.5) * laneHeight;
    const stateOf = (span, from, to) => (barHeight < 14 ? "" : this.#steadyState(span.lane, from, to));
    const text = (span) => span.text;
    this.#drawAxis();
    this.#drawSpans(layers.faults, this.faults, () => 0, STRIP, text);
    this.#drawSpans(layers.phases, this.phases, () => STRIP, STRIP, text);
    this.#drawSpans(layers.shades, this.shades, (span) => TOP + span.lane * laneHeight, laneHeight);
    this.#drawSpans(layers.lanes, this.roles, (span) => middle(span.lane) - barHeight / 2, barHeight, stateOf);
    this.#drawSpans(layers.gaps, recording.gaps, () => TOP - 8, 8);
    const messages = recording.messages.filter((message) => this.heartbeats || !message.routine);
    this.arrows.draw(messages, this.x, (id) => middle(recording.indexOf.get(id)), barHeight < 8 ? 0 : barHeight / 2);
  }

  /** What a node's state says all through a time: its words up to the first that change. */
  #steadyState(lane, from, to) {
    const states = this.recording.states[lane].filter((state) => state.at > from && state.at < to);
    const texts = [this.recording.stateAt(lane, from), ...states].map((state) => state.text.split(", "));
    const changes = texts[0].findIndex((part, index) => texts.some((parts) => parts[index] !== part));
    return texts[0].slice(0, changes < 0 ? undefined : changes).join(", ");
  }

  #drawSpans(layer, spans, top, height, label = () => "") {
    const [first, last] = this.view;
    const boxes = spans
      .filter((span) => span.from <= last && span.to >= first)
      .map((span) => {
        const [from, to] = [Math.max(span.from, first), Math.min(span.to, last)];
        // However brief a vote is beside the wait before it, it stays visible.
        const width = Math.max(span.text ? 3 : 1, this.x(to) - this.x(from));
        const text = width > 40 ? Timeline.#fit(label(span, from, to), width - 10) : "";
        return { span, x: this.x(from), width, text };
      });
    const groups = layer
      .selectAll("g")
      .data(boxes)
      .join((enter) => enter.append("g").call((g) => ["title", "rect", "text"].forEach((tag) => g.append(tag))))
      .attr("data-role", (box) => box.span.role)
      .attr("transform", (box) => `translate(${box.x},${top(box.span)})`);
    groups.select("rect").attr("width", (box) => box.width).attr("height", height);
    groups.select("text").attr("x", 6).attr("y", height / 2).text((box) => box.text);
    groups.select("title").text((box) => box.span.text);
  }

  #drawAxis() {
    const [left, right] = this.x.range();
    const [from, to] = this.view;
    const count = Math.max(2, (right - left) / 120);
    const step = d3.tickStep(from, to, count);
    const fits = (time) => this.x(time) + (Spell.tick(time, step).length * Timeline.CHARACTER) / 2 < right + 14;
    const axis = d3
      .axisBottom(this.x)
      .ticks(count)
      .tickSize(Timeline.TOP - this.bottom)
      .tickFormat((time) => (fits(time) ? Spell.tick(time, step) : ""));
    this.layers.axis.attr("transform", `translate(0,${this.bottom})`).call(axis);
  }

  #drawLabels(names, x) {
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((lanes) => lanes * this.laneHeight >= 14);
    const lanes = names
      .map((text, lane) => ({ text, y: Timeline.TOP + (lane + 0.5) * this.laneHeight, isNode: true }))
      .filter((_, lane) => (lane + 1) % every === 0);
    const strips = ["fault", "outage"].map((text, row) => ({ text, y: (row + 0.5) * Timeline.STRIP }));
    this.layers.labels
      .selectAll("text")
      .data([...strips, ...lanes])
      .join("text")
      .classed("replay-id", (label) => label.isNode)
      .attr("x", x)
      .attr("y", (label) => label.y)
      .text((label) => label.text);
  }

  static #name(node) {
    const site = Timeline.#fit(node.site, 14 * Timeline.CHARACTER);
    return [site, node.voter ? "" : "observer", node.id].filter((part) => part !== "").join(" ");
  }

  static #fit(text, width) {
    const room = Math.floor(width / Timeline.CHARACTER);
    return text.length <= room ? text : `${text.slice(0, room - 1)}…`;
  }
}
