import { h, options, patch } from "./dom.js";
import { Fields, formOf, forms, isObject, spell, typeOf } from "./fields.js";

/** So many of an algorithm's settings, which it declares with the commonest first, are shown before "More". */
const COMMON_SETTINGS = 5;

/** What a new fault's keys begin as. */
const FIRST_VALUES = { target: "leader", groups: [["leader"]], from: "leader", to: "follower" };
const FIRST_EXTRAS = { "slow-network": { latency: "50ms" } };

/** The keys that only the JSON can edit, with a word for their items. */
const JSON_ONLY = { procedure: "step", variants: "variant", sweep: "swept path", expect: "expectation" };

const objectOr = (value) => (isObject(value) ? value : {});
const listOr = (value) => (Array.isArray(value) ? value : []);

/** The plain controls. They show the text as it is written, and each change is an edit of it. */
export class Form {
  constructor(element, schema, session) {
    Object.assign(this, { element, keys: schema.properties, session });
    this.fields = new Fields(schema, (path) => this.#overrider(path));
    element.onsubmit = (event) => event.preventDefault();
  }

  show({ written, problem }) {
    this.element.inert = !isObject(written);
    if (this.element.inert) return;
    this.written = written;
    patch(this.element, [this.#cluster(), this.#faults(), this.#algorithms(), this.#run()]);
    if (problem?.path) this.#mark(problem);
  }

  /** Puts the message at the field that is at fault, or else at the nearest that holds it. */
  #mark({ path, message }) {
    const holders = [...this.element.querySelectorAll("[data-path]")].filter(({ dataset }) => `${path}.`.startsWith(`${dataset.path}.`));
    const place = d3.greatest(holders, ({ dataset }) => dataset.path.length);
    if (!place) return;
    const name = path.slice(place.dataset.path.length + 1) || "This";
    place.querySelector(":scope > .error").textContent = message.startsWith(path) ? name + message.slice(path.length) : message;
    if (place.matches(".field")) (document.getElementById(`field-${path}`) ?? place.querySelector("input, select")).setAttribute("aria-invalid", true);
    for (let fold = place.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }

  #overrider(path) {
    const names = [path.join(".")];
    if (path[0] === "algorithms") {
      const entry = listOr(this.written.algorithms)[path[1]];
      names.push(`algorithms.${path[2]}`, `algorithms.${entry?.label ?? entry?.type ?? entry}.${path[2]}`);
    }
    const reaches = (changes) => Object.keys(objectOr(changes)).some((key) => names.some((name) => `${name}.`.startsWith(`${key}.`)));
    if (reaches(this.written.sweep)) return "the sweep";
    const count = Object.values(objectOr(this.written.variants)).filter(reaches).length;
    return count ? Spell.count(count, "variant") : "";
  }

  #set(path, json) {
    return this.session.edit([{ path, set: json }], path.join("."));
  }

  /** A key at the top, or within an object there, which goes when its last key does. */
  #key(path, label) {
    const [outer, inner] = path;
    if (!inner) return this.fields.field(path, this.keys[outer], this.written[outer], (json) => this.#set(path, json), label);
    const siblings = objectOr(this.written[outer]);
    const isLast = Object.keys(siblings).join() === inner;
    const set = (json) => this.#set(json === undefined && isLast ? [outer] : path, json);
    return this.fields.field(path, forms(this.keys[outer])[0].properties[inner], siblings[inner], set, label);
  }

  #section(title, ...children) {
    return h("fieldset", {}, h("legend", {}, title), children);
  }

  #more(fields) {
    return fields.length > 0 && h("details", { class: "more" }, h("summary", {}, "More"), fields);
  }

  #cluster() {
    const { nodes } = this.written;
    const others = (outer, shown) => Object.keys(this.keys[outer].properties).filter((key) => !shown.includes(key)).map((key) => this.#key([outer, key]));
    const count = { ...this.keys.nodes.anyOf[0], description: "How many nodes there are." };
    return this.#section(
      "Cluster",
      Array.isArray(nodes)
        ? this.#inJson("nodes", `${nodes.length}, listed in the JSON`)
        : this.fields.field(["nodes"], count, nodes, (json) => this.#set(["nodes"], json)),
      this.#key(["network", "latency"]),
      this.#key(["network", "loss"]),
      this.#more([...others("network", ["latency", "loss", "rtt"]), ...others("host", []), ...["start", "initialLeader", "logs"].map((key) => this.#key([key]))]),
    );
  }

  #run() {
    const present = Object.entries(JSON_ONLY).filter(([key]) => this.written[key]);
    return this.#section(
      "Run",
      ["trials", "duration"].map((key) => this.#key([key])),
      this.#key(["workload", "writesPerSecond"]),
      this.#more(["name", "seed", "deadline", "stopWhenRecovered"].map((key) => this.#key([key]))),
      present.map(([key, noun]) => this.#inJson(key, Spell.count(Object.keys(this.written[key]).length, noun), this.#remover([key], key))),
    );
  }

  #inJson(key, words, ...extras) {
    return h("div", { class: "fact", id: `fact-${key}`, "data-path": key }, h("span", {}, key), h("span", {}, words), extras, h("p", { class: "error" }));
  }

  #remover(path, name) {
    const onclick = ({ target }) => {
      const section = target.closest("fieldset");
      // The button may go with what it removes, and the keyboard must not lose its place.
      this.session.edit([{ path }]).then(() => target.isConnected || section.querySelector("input, select, summary").focus());
    };
    return h("button", { type: "button", class: "remove", "aria-label": `Remove ${name}`, title: "Remove", onclick }, "×");
  }

  /** An item of a list, folded to one line. */
  #card(path, title, brief, open, fields) {
    return h(
      "div",
      { class: "card", "data-path": path.join("."), "data-key": open },
      h("details", { open }, h("summary", {}, h("b", {}, title), " ", h("span", {}, brief)), fields),
      this.#remover(path, title),
      h("p", { class: "error" }),
    );
  }

  #adder(key, noun, make) {
    const types = forms(this.keys[key].items).map(typeOf).filter(Boolean);
    const onclick = async ({ target }) => {
      await this.session.edit([{ path: [key], add: JSON.stringify(make(target.previousSibling.value)) }]);
      target.closest("fieldset").querySelector(".card:last-child > details")?.setAttribute("open", "");
    };
    return h(
      "div",
      { class: "adder", "data-path": key },
      h("select", { id: `new-${noun}`, "aria-label": `The ${noun} to add`, "data-free": true }, options(types.map((type) => [type, type]))),
      h("button", { type: "button", id: `add-${noun}`, onclick }, `Add ${noun}`),
      h("p", { class: "error" }),
    );
  }

  #algorithms() {
    const entries = listOr(this.written.algorithms);
    const cards = entries.map((entry, index) => {
      const { type, label, ...given } = isObject(entry) ? entry : { type: entry };
      const { type: _, label: labelKey, ...settings } = formOf(this.keys.algorithms.items, type)?.properties ?? {};
      const path = ["algorithms", index];
      const fields = Object.entries({ ...settings, ...(labelKey && { label: labelKey }) }).map(([key, schema]) => {
        // A type alone becomes an object when it gets its first setting.
        const set = (json) =>
          this.session.edit([...(isObject(entry) ? [] : [{ path: [...path, "type"], set: JSON.stringify(type) }]), { path: [...path, key], set: json }], [...path, key].join("."));
        return this.fields.field([...path, key], schema, objectOr(entry)[key], set);
      });
      const brief = Object.entries(given).map(([key, value]) => `${key} ${spell(value)}`).join(", ");
      return this.#card(path, spell(label ?? type), brief, entries.length === 1, [fields.slice(0, COMMON_SETTINGS), this.#more(fields.slice(COMMON_SETTINGS))]);
    });
    return this.#section("Algorithms", h("div", {}, cards), this.#adder("algorithms", "algorithm", (type) => type));
  }

  #faults() {
    const cards = listOr(this.written.faults).map((each, index) => {
      const fault = objectOr(each);
      const path = ["faults", index];
      const { type: typeKey, ...keys } = formOf(this.keys.faults.items, fault.type)?.properties ?? {};
      const types = { enum: forms(this.keys.faults.items).map(typeOf), default: fault.type, description: typeKey?.description };
      const retype = (json) => this.#set(path, JSON.stringify(this.#faultOf(JSON.parse(json), fault)));
      const fields = (names) => names.map((key) => this.fields.field([...path, key], keys[key], fault[key], (json) => this.#set([...path, key], json)));
      const [rare, common] = [true, false].map((wanted) => Object.keys(keys).filter((key) => ["every", "until"].includes(key) === wanted));
      const body = [this.fields.field([...path, "type"], types, fault.type, retype), fields(common), this.#more(fields(rare))];
      return this.#card(path, spell(fault.type), Form.#brief(fault, keys), false, body);
    });
    return this.#section("Faults", h("div", {}, cards), this.#adder("faults", "fault", (type) => this.#faultOf(type, {})));
  }

  /** A fault of a type, with what it can keep of another. */
  #faultOf(type, old) {
    const { properties, required } = formOf(this.keys.faults.items, type);
    const kept = Object.entries(old).filter(([key]) => key !== "type" && key in properties);
    return { ...Object.fromEntries(required.map((key) => [key, FIRST_VALUES[key]])), type, ...FIRST_EXTRAS[type], ...Object.fromEntries(kept) };
  }

  /** Such as "leader at 1s for 5s". */
  static #brief(fault, keys) {
    const nodes = ["target", "groups", "from"].map((key) => spell(fault[key], keys[key]));
    const rest = ["to", "at", "for", "every"].filter((key) => fault[key]).map((key) => `${key} ${isObject(fault[key]) ? "a drawn time" : spell(fault[key])}`);
    return [...nodes, ...rest].filter(Boolean).join(" ");
  }
}
