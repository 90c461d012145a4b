import { Lane } from "./server.js";

const KEY = `electsim ${location.pathname}`;
const MOST_STEPS = 100;
const MOST_HISTORY_CHARACTERS = 1_000_000;

/**
 * All that the user has done. The scenario's text is the one truth: the controls, the results and the replay all follow
 * from it. It sends "checked" once the server has said what a new text amounts to, and "trouble" if it cannot.
 */
export class Session extends EventTarget {
  /** What outlives a reload. */
  kept = { text: "", past: [], future: [], pinned: null, tab: "compare", stage: {}, pasted: {} };

  /** The server's word on the latest text that it has seen: text, written, cases, warnings and problem. */
  checked;

  #lane = new Lane("edit");
  #queue = Promise.resolve();
  #lastCause;

  constructor(firstText) {
    super();
    Object.assign(this.kept, { text: firstText }, JSON.parse(sessionStorage.getItem(KEY)));
    addEventListener("pagehide", () => this.store());
  }

  get text() {
    return this.kept.text;
  }

  /** Whether the text is known to run. */
  get isSound() {
    return this.checked?.text === this.text && !this.checked.problem;
  }

  store() {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this.kept));
    } catch {
      this.#complain("The browser has no room to keep this work through a reload. Save the scenario.");
    }
  }

  /** Takes a text that is not checked yet. Changes in a row with the same `cause` are undone together. */
  write(text, cause) {
    const { kept } = this;
    if (text === kept.text) return;
    if (!cause || cause !== this.#lastCause) kept.past.push(kept.text);
    while (kept.past.length > MOST_STEPS || (kept.past.length > 1 && d3.sum(kept.past, (each) => each.length) > MOST_HISTORY_CHARACTERS)) kept.past.shift();
    this.#lastCause = cause;
    Object.assign(kept, { text, future: [] });
    this.store();
  }

  undo() {
    return this.#turn(this.kept.past, this.kept.future);
  }

  redo() {
    return this.#turn(this.kept.future, this.kept.past);
  }

  #turn(from, to) {
    return this.change(async () => {
      if (!from.length) return;
      to.push(this.text);
      this.kept.text = from.pop();
      this.#lastCause = undefined;
      this.store();
    });
  }

  /** Applies edits to the text, each a `path` with JSON to `set` there or to `add`, or with neither to remove it. */
  edit(edits, cause) {
    return this.#inTurn(() => this.#check(edits, cause));
  }

  /** Does something to the text once all earlier changes are in, and has the outcome checked. */
  change(action = () => {}) {
    return this.#inTurn(async () => {
      await action();
      await this.#check([]);
    });
  }

  /** Settles once all changes so far are in. */
  get settled() {
    return this.#queue;
  }

  #inTurn(task) {
    return (this.#queue = this.#queue.then(task).catch((error) => this.#complain(error.message)));
  }

  async #check(edits, cause) {
    const { text } = this;
    const checked = await this.#lane.ask("edit", { text, edits });
    // The JSON may have been typed in meanwhile.
    if (text !== this.text) return this.#check(edits, cause);
    this.write(checked.text, cause);
    this.checked = checked;
    this.dispatchEvent(new Event("checked"));
  }

  #complain(detail) {
    this.dispatchEvent(new CustomEvent("trouble", { detail }));
  }
}
