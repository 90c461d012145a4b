"use strict";

/** Holds the cursor, and ties the controls to the timeline, the cluster and the journal. */
class Player {
  /** Playing crosses the view in this time, so zooming in is slow motion. */
  static SWEEP_MILLIS = 8000;

  constructor(root) {
    this.root = root;
    this.part = (name) => root.querySelector(`.replay-${name}`);
    this.trials = [...root.querySelectorAll(".replay-data")];
    const onSeek = (time) => this.jump(time);
    this.timeline = new Timeline(this.part("timeline"), { onSeek, onZoom: () => this.#showCursor() });
    this.timeline.heartbeats = true;
    this.cluster = new ClusterView(this.part("cluster"));
    this.journal = new Journal(this.part("journal"), { onSeek });
  }

  async start() {
    await this.load(Math.max(0, this.#addressed()));
    addEventListener("hashchange", () => this.#addressed() >= 0 && this.load(this.#addressed()));
    const on = (name, type, action) => this.part(name)?.addEventListener(type, (event) => action(event.target));
    on("picker", "change", ({ selectedIndex }) => {
      // The address names the trial, so that Back, a reload and a bookmark all return to it.
      history.replaceState(null, "", `#${this.trials[selectedIndex].id}`);
      this.load(selectedIndex);
    });
    on("play", "click", () => this.togglePlaying());
    on("back", "click", () => this.step(-1));
    on("step", "click", () => this.step(1));
    on("in", "click", () => this.zoomBy(2));
    on("out", "click", () => this.zoomBy(1 / 2));
    on("scrubber", "input", (scrubber) => this.jump(scrubber.valueAsNumber));
    on("time", "change", (field) => this.jump(1000 * field.value.replace(",", ".")));
    on("heartbeats", "change", (box) => {
      this.timeline.heartbeats = box.checked;
      this.timeline.draw();
      this.seek(this.time);
    });
    // On a page of its own there is nothing else for the keys to do.
    const keyboard = this.root.closest(".replay-alone") ? document : this.root;
    keyboard.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.timeline.layOut(this.timeline.view)).observe(this.part("controls"));
  }

  /** The trial that the page's address names, or -1. */
  #addressed() {
    return this.trials.findIndex((trial) => location.hash === `#${trial.id}`);
  }

  async load(index) {
    if (this.part("picker")) this.part("picker").selectedIndex = index;
    this.pause();
    this.root.ariaBusy = "true";
    this.wanted = index;
    const recording = await Recording.decode(this.trials[index].value);
    if (this.wanted !== index) return;
    this.recording = recording;
    this.views = Player.#views(recording);
    this.time = recording.focusFrom;
    this.cluster.load(recording);
    this.journal.load(recording);
    this.timeline.load(recording, this.views[1].span);
    this.#showCaptions();
    this.seek(recording.focusFrom);
    this.root.ariaBusy = "false";
  }

  /** Moves the cursor, and pans if it leaves the view. */
  seek(time) {
    this.time = Math.max(this.recording.from, Math.min(time, this.recording.to));
    const [from, to] = this.timeline.view;
    if (this.time < from - 0.5 || this.time > to + 0.5) {
      const start = this.time - (to - from) * (this.time < from ? 0.8 : 0.2);
      this.timeline.show([start, start + to - from]);
    }
    this.part("time").value = Spell.millis(this.time);
    this.#showCursor();
    this.cluster.show(this.time, this.timeline.heartbeats);
    this.journal.show(this.time);
  }

  /** Stops at a time. Anything that is not one leaves the cursor where it is. */
  jump(time) {
    this.pause();
    this.seek(Math.round(Number.isFinite(time) ? time : this.time));
  }

  step(direction, rolesOnly = false) {
    this.jump(this.journal.neighbour(this.time, direction, rolesOnly));
  }

  /** Zooms about the cursor, or about the middle if the cursor is out of view. */
  zoomBy(factor) {
    const [from, to] = this.timeline.view;
    const pivot = this.time >= from && this.time <= to ? this.time : (from + to) / 2;
    this.timeline.show([pivot - (pivot - from) / factor, pivot + (to - pivot) / factor]);
  }

  showView({ span, start }) {
    this.timeline.show(span);
    const [from, to] = this.timeline.view;
    if (this.time < from || this.time > to) this.seek(start);
  }

  togglePlaying() {
    if (this.timer) return this.pause();
    if (this.time >= this.recording.to) this.seek(this.timeline.view[0]);
    this.part("play").textContent = "Pause";
    let lastMillis = 0;
    this.timer = d3.timer((millis) => {
      const [from, to] = this.timeline.view;
      this.seek(this.time + ((to - from) * (millis - lastMillis)) / Player.SWEEP_MILLIS);
      lastMillis = millis;
      if (this.time >= this.recording.to) this.pause();
    });
  }

  pause() {
    this.timer?.stop();
    this.timer = null;
    this.part("play").textContent = "Play";
  }

  #onKey(event) {
    const typing = event.target.matches("select, .replay-time");
    const pressing = event.key === " " && event.target.matches("button, [type=checkbox]");
    if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = {
      " ": () => this.togglePlaying(),
      ArrowLeft: () => this.step(-1, event.shiftKey),
      ArrowRight: () => this.step(1, event.shiftKey),
      Home: () => this.jump(this.recording.from),
      End: () => this.jump(this.recording.to),
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(1 / 2),
      0: () => this.showView(this.views[1]),
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }

  /** The scrubber spans the view, so its thumb sits under the cursor. */
  #showCursor() {
    const [min, max] = this.timeline.view;
    const [left, right] = this.timeline.x.range();
    const thumb = 16;
    const scrubber = Object.assign(this.part("scrubber"), { min, max, value: this.time });
    Object.assign(scrubber.style, { marginLeft: `${left - thumb / 2}px`, width: `${right - left + thumb}px` });
    this.timeline.moveCursor(this.time);
  }

  #showCaptions() {
    const { recording } = this;
    d3.select(this.part("views"))
      .selectAll("button")
      .data(this.views)
      .join("button")
      .text((view) => view.name)
      .on("click", (_, view) => this.showView(view));
    const summary = d3.select(this.part("summary")).html("");
    if (recording.violations.length) summary.append("strong").text(`Unsafe: ${recording.violations.join(", ")}. `);
    summary.append("span").text(Captions.summary(recording));
    this.part("notice").textContent = Captions.notice(recording);

    const used = new Set(recording.states.flat().map((state) => state.role));
    recording.messages.forEach((message) => used.add(message.kind).add(message.lost && "lost"));
    for (const key of this.part("legend").children) {
      const { role, kind } = key.firstElementChild.dataset;
      key.hidden = !used.has(role ?? kind);
    }
  }

  /** What the zoom buttons offer. The second is where a replay opens. */
  static #views(recording) {
    const view = (name, from, to) => {
      const margin = 0.08 * (to - from);
      return { name: name[0].toUpperCase() + name.slice(1), start: from, span: [from - margin, to + margin] };
    };
    const phases = recording.outage ? recording.phases(recording.outage) : [];
    return [
      view("all", recording.from, recording.to),
      view(recording.subject, recording.focusFrom, recording.focusTo),
      ...phases
        .filter((phase) => phase.role === "vote" || phase.role === "take office")
        .filter((phase) => phase.from < recording.to && phase.to > recording.from)
        .map((phase) => view(phase.role, phase.from, Math.min(phase.to, recording.to))),
    ];
  }
}

document.querySelectorAll(".replay").forEach((root) => new Player(root).start());
