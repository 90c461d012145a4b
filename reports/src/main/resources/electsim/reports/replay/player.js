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
    this.timeline = new Timeline(this.part("timeline"), {
      onSeek,
      onZoom: () => this.onZoom(),
      onPoint: (lane) => this.point(lane, true),
    });
    this.timeline.heartbeats = true;
    this.cluster = new ClusterView(this.part("cluster"), { onPoint: (lane) => this.point(lane, false) });
    this.journal = new Journal(this.part("journal"), this.part("current"), { onSeek });
    this.clock = new Clock(this.part("time"), { onTime: (time) => this.goTo(time), onRefusal: (text) => this.say(text) });
  }

  async start() {
    await this.load(Math.max(0, this.#addressed()));
    addEventListener("hashchange", () => this.#addressed() >= 0 && this.load(this.#addressed()));
    this.listen();
  }

  /** Brings the controls to life, once a recording is on show. */
  listen() {
    const on = (name, type, action) => this.part(name)?.addEventListener(type, (event) => action(event.target));
    on("picker", "change", (picker) => this.pick(picker.selectedIndex));
    on("play", "click", () => this.togglePlaying());
    on("back", "click", () => this.step(-1));
    on("step", "click", () => this.step(1));
    on("in", "click", () => this.zoomBy(2));
    on("out", "click", () => this.zoomBy(1 / 2));
    on("scrubber", "input", (scrubber) => this.jump(scrubber.valueAsNumber));
    on("previous-outage", "click", () => this.turnToOutage(-1));
    on("next-outage", "click", () => this.turnToOutage(1));
    on("tall", "change", (box) => {
      this.timeline.tall = box.checked;
      this.#layOut();
    });
    on("heartbeats", "change", (box) => {
      this.timeline.heartbeats = box.checked;
      this.timeline.draw();
      this.seek(this.time);
    });
    // On a page of its own there is nothing else for the keys to do.
    const keyboard = this.root.closest(".replay-alone") ? document : this.root;
    keyboard.addEventListener("keydown", (event) => this.#onKey(event));
    // A clicked button must not keep the focus, or Space would press it again instead of playing.
    this.root.addEventListener("click", ({ target, detail }) => {
      const control = target.closest("button, [type=checkbox]");
      if (control && (detail > 0 || !control.matches(":focus-visible"))) this.root.focus({ preventScroll: true });
    });
    new ResizeObserver(() => this.#layOut()).observe(this.part("ruler"));
  }

  #layOut() {
    if (!this.root.offsetWidth) return; // A page may hide it for a while.
    this.timeline.layOut(this.timeline.view);
    this.timeline.point(this.timeline.pointed, this.time);
    this.part("tall").closest("li").hidden = !this.timeline.crowded;
  }

  /** The address names the replay, so that Back, a reload and a bookmark all return to it. */
  async pick(index) {
    history.replaceState(null, "", `#${this.trials[index].id}`);
    await this.load(index);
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
    if (this.wanted === index) this.show(recording);
  }

  show(recording) {
    this.recording = recording;
    this.#attendTo(recording.firstOutage(), Captions.violation(recording));
    this.time = recording.focusFrom;
    this.cluster.load(recording);
    this.journal.load(recording);
    this.timeline.load(recording, this.home.span);
    this.#layOut();
    this.#showLegend();
    this.jump(recording.focusFrom);
    this.root.ariaBusy = "false";
  }

  /** The first and the last time at which the cursor may stand. */
  get reach() {
    return [this.recording.from, this.recording.to];
  }

  /** Moves the cursor, and pans if it leaves the view. */
  seek(time) {
    this.time = Math.max(this.reach[0], Math.min(time, this.reach[1]));
    const [from, to] = this.timeline.view;
    if (this.time < from - 0.5 || this.time > to + 0.5) {
      const start = this.time - (to - from) * (this.time < from ? 0.8 : 0.2);
      this.timeline.show([start, start + to - from]);
    }
    this.clock.show(this.time, Boolean(this.timer));
    this.timeline.point(this.timeline.pointed, this.time);
    this.#showCursor();
    this.cluster.show(this.time, this.timeline.heartbeats);
    this.journal.show(this.time);
  }

  /** Stops at a time. Anything that is not one leaves the cursor where it is. */
  jump(time) {
    this.pause();
    this.say("");
    this.seek(Math.round(Number.isFinite(time) ? time : this.time));
  }

  /** Goes to a time that was typed, or as near to it as the replay reaches. */
  goTo(time) {
    const [from, to] = this.reach;
    this.jump(time);
    if (Math.round(time) < from || Math.round(time) > to) {
      this.say(`This replay runs only from ${Spell.millis(from)} to ${Spell.millis(to)} ms.`);
    }
  }

  /** Says why something that was asked for did not happen. */
  say(text) {
    this.part("message").textContent = text;
  }

  point(lane, reveal) {
    this.timeline.point(lane, this.time);
    this.cluster.point(lane, reveal);
  }

  /** Shows the outage after the cursor, or the one before that which the cursor is in. */
  async turnToOutage(direction) {
    const { outages, outageCount } = this.recording;
    const ahead = direction > 0 ? outages.find((each) => each.start > this.time) : outages.findLast((each) => (each.serving ?? Infinity) <= this.time && each.start < this.time);
    const edge = direction > 0 ? outages.at(-1) : outages[0];
    const number = ahead?.number ?? edge?.number + direction;
    const elsewhere = this.trials.findIndex((trial) => trial.dataset.outages.split(" ").includes(`${number}`));
    if (!ahead && elsewhere >= 0) await this.pick(elsewhere);
    const outage = this.recording.outages.find((each) => each.number === number);
    if (outage) {
      this.#attendTo(outage, "");
      this.timeline.show(this.#views(outage).outage.span);
      this.jump(outage.start);
    } else if (number < 1 || number > outageCount) {
      this.say(`This is the trial's ${direction > 0 ? "last" : "first"} outage.`);
    } else {
      this.say("The other outages lie outside this window. “electsim trace” with --from, --to and --out replays any part of a trial.");
    }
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
    if (this.time >= this.reach[1]) this.seek(this.timeline.view[0]);
    this.part("play").textContent = "Pause";
    let lastMillis = 0;
    this.timer = d3.timer((millis) => {
      const [from, to] = this.timeline.view;
      this.seek(this.time + ((to - from) * (millis - lastMillis)) / Player.SWEEP_MILLIS);
      lastMillis = millis;
      if (this.time >= this.reach[1]) this.pause();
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
      Home: () => this.jump(this.reach[0]),
      End: () => this.jump(this.reach[1]),
      "+": () => this.zoomBy(2),
      "=": () => this.zoomBy(2),
      "-": () => this.zoomBy(1 / 2),
      0: () => this.showView(this.home),
      n: () => this.turnToOutage(1),
      p: () => this.turnToOutage(-1),
    }[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }

  onZoom() {
    this.#showCursor();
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

  /** Makes the caption and the zoom buttons speak of an outage, unless there is a violation to tell. */
  #attendTo(outage, violation) {
    const { recording } = this;
    const views = this.#views(outage);
    // A caption that blames a fault opens on a view that has it.
    const hidesCause = views.cause && recording.causeOf(outage).to < views.outage.span[0];
    this.home = views.subject ?? (hidesCause ? views.cause : views.outage) ?? views.all;
    d3.select(this.part("views"))
      .selectAll("button")
      .data(Object.values(views).filter(Boolean))
      .join("button")
      .text((view) => view.name)
      .on("click", (_, view) => this.showView(view));
    const summary = d3.select(this.part("summary")).html("");
    if (recording.violations.length) summary.append("strong").text(`Unsafe: ${recording.violations.join(", ")}. `);
    summary.append("span").text(violation || Captions.summary(recording, outage));
    this.part("notice").textContent = Captions.notice(recording);
    this.part("outages").hidden = recording.outageCount < 2;
  }

  #showLegend() {
    const { recording } = this;
    const used = new Set([...recording.states.flat(), ...this.timeline.seats].map((each) => each.role));
    recording.messages.forEach((message) => used.add(message.kind).add(message.lost && "lost"));
    for (const key of this.part("legend").querySelectorAll("[data-role], [data-kind]")) {
      key.parentElement.hidden = !used.has(key.dataset.role ?? key.dataset.kind);
    }
  }

  /** What the zoom buttons offer, in order. One that does not apply is undefined. */
  #views(outage) {
    const { recording, reach } = this;
    const view = (name, from, to) => {
      const [start, end] = [Math.max(from, reach[0]), Math.min(to, reach[1])];
      const margin = 0.08 * (end - start);
      return start <= end ? { name: name[0].toUpperCase() + name.slice(1), start, span: [start - margin, end + margin] } : undefined;
    };
    const { subject, focusFrom, focusTo } = recording;
    const isFocus = subject === "outage" && outage?.start === focusFrom;
    const end = isFocus ? focusTo : (outage?.serving ?? Infinity);
    const cause = outage && recording.causeOf(outage);
    const phase = (name) => {
      const found = outage && recording.phases(outage).find(({ role }) => role === name);
      return found && view(name, found.from, found.to);
    };
    return {
      all: view("all", ...reach),
      subject: subject === "outage" || subject === "cursor" ? undefined : view(subject, focusFrom, focusTo),
      cause: cause?.from < outage?.start - 0.08 * (Math.min(end, recording.to) - outage?.start) ? view("cause", cause.from, end) : undefined,
      outage: outage && view("outage", outage.start, end),
      vote: phase("vote"),
      office: phase("take office"),
    };
  }
}

document.querySelectorAll(".replay:has(.replay-data)").forEach((root) => new Player(root).start());
