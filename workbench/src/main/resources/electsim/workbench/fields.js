import { h, options } from "./dom.js";

const PAUSE_MILLIS = 350;
const FIXED = "fixed";

/** How a distribution's keys begin, as multiples of the time that it replaces. */
const SPREAD = { max: 2, sd: 0.25, p99: 4 };

export const isObject = (value) => value?.constructor === Object;

/** Every form that a schema allows. */
export const forms = (schema) => schema.anyOf?.flatMap(forms) ?? [schema];

/** The name of one of the forms that are told apart by their `type`. */
export const typeOf = (form) => form.properties?.type.enum[0];

/** The form of that type, which a scenario may write in any letter case. */
export const formOf = (schema, type) => forms(schema).find((form) => typeOf(form)?.toLowerCase() === String(type).trim().toLowerCase());

const words = (form) => form.enum ?? ("const" in form ? [form.const] : form.type === "boolean" ? [true, false] : []);

const holdsLists = ({ items }) => Boolean(items) && forms(items).some((form) => form.type === "array");

/** A value as one would type it. */
export function spell(value, schema = {}) {
  if (value === undefined || value === null) return "";
  if (typeof value === "string") return value;
  return Array.isArray(value) ? value.map((item) => spell(item)).join(holdsLists(schema) ? " | " : ", ") : JSON.stringify(value);
}

/** The JSON for what was typed, which needs neither quotes nor a list's outer brackets. */
function read(text, schema) {
  const all = forms(schema);
  if (all.some((form) => form.type === "string" && !form.pattern)) return JSON.stringify(text);
  const list = all.find((form) => form.type === "array");
  if (list && (all.length === 1 || /[,[]/.test(text))) {
    const isNested = holdsLists(list);
    const bare = (isNested ? /^\[\s*\[/ : /^\[/).test(text) ? text.slice(1).replace(/]$/, "") : text;
    // A list of lists that is typed as "1, 2" means one list of both, and "1, 2 | 3" two.
    const items = isNested && !bare.includes("[") ? bare.split("|") : (bare.match(/\[[^\]]*]|[^,]+/g) ?? []);
    return `[${items.filter((item) => item.trim()).map((item) => read(item.trim(), list.items))}]`;
  }
  const percent = all[0].maximum === 1 && /^(\d*\.?\d+)\s*%$/.exec(text);
  if (percent) return String(Number(`${percent[1]}e-2`));
  const number = text.replace(/^(-?)\./, "$10.");
  try {
    JSON.parse(number);
    return number;
  } catch {
    return JSON.stringify(text);
  }
}

/** Makes controls from the scenario's JSON Schema, so every declared key and setting has one. */
export class Fields {
  /** `overrider(path)` names what replaces the value at a path in some cases, if anything does. */
  constructor(schema, overrider) {
    this.distribution = schema.$defs.distribution;
    this.overrider = overrider;
  }

  /** A labelled control. It calls `set` with the new JSON, or with undefined for the default. */
  field(path, schema, value, set, label = path.at(-1)) {
    const id = `field-${path.join(".")}`;
    const overrider = this.overrider(path);
    const controls = schema.$ref ? this.#distribution(id, label, path, schema, value, set) : [this.#control(id, schema, value, set)];
    return h(
      "div",
      { class: value === undefined || value === null ? "field" : "field given", "data-path": path.join(".") },
      h("label", { for: id }, label.split(/(?<=[._])|(?=[A-Z])/).map((part) => [part, h("wbr")])),
      h("span", { class: "help", id: `${id}-help` }, schema.description),
      h("div", { class: "controls" }, controls[0]),
      h("div", { class: "parts" }, controls[1]),
      h("p", { class: "overridden" }, overrider && `Replaced by ${overrider}.`),
      h("p", { class: "error", id: `${id}-error` }),
    );
  }

  #control(id, schema, value, set, about = id) {
    const common = { id, "aria-describedby": `${about}-help ${about}-error` };
    const known = [...new Set(forms(schema).flatMap(words).map(String))];
    if (forms(schema).every((form) => words(form).length)) {
      const usual = spell(schema.default);
      const chosen = spell(value ?? schema.default);
      const all = [...new Set([...(usual ? [] : [""]), ...known, chosen])];
      const onchange = ({ target }) => set(target.value ? read(target.value, schema) : undefined);
      return h("select", { ...common, onchange }, options(all.map((word) => [word, word || "default"]), chosen));
    }
    // What was typed goes in once: after a pause, or sooner if the field is left.
    const commit = async (input) => {
      if (!input.timer || !input.isConnected) return;
      input.timer = clearTimeout(input.timer);
      const text = input.value.trim();
      await set(text ? read(text, schema) : undefined);
    };
    const oninput = ({ target }) => {
      target.typing = true;
      clearTimeout(target.timer);
      target.timer = setTimeout(() => commit(target), PAUSE_MILLIS);
    };
    const onchange = ({ target }) => commit(target).then(() => (target.typing = Boolean(target.timer)));
    const list = known.length > 0 && `${id}-words`;
    return [
      h("input", { ...common, list, value: spell(value, schema), placeholder: spell(schema.default), spellcheck: "false", autocapitalize: "off", oninput, onchange }),
      list && h("datalist", { id: list }, options(known.map((word) => [word, ""]))),
    ];
  }

  /** A time, or a kind of distribution with its own keys on a second line. */
  #distribution(id, label, path, schema, value, set) {
    const current = value ?? schema.default;
    const form = isObject(current) ? formOf(this.distribution, current.type) : undefined;
    const [time, ...kinds] = forms(this.distribution);
    const onchange = ({ target }) => set(JSON.stringify(this.#converted(current, target.value)));
    const kind = h(
      "select",
      { id: form ? id : `${id}-kind`, class: "kind", "aria-label": `${label}: distribution`, onchange },
      options([FIXED, ...kinds.map(typeOf)].map((type) => [type, type]), form ? typeOf(form) : FIXED),
    );
    if (!form) return [[h("span", {}, this.#control(id, { ...time, default: schema.default }, value, set)), kind]];
    const parts = Object.entries(form.properties)
      .filter(([key]) => form.required.includes(key) ? key !== "type" : key in current)
      .map(([key, part]) => {
        const setPart = (json) => set(JSON.stringify({ ...current, [key]: json && JSON.parse(json) }));
        return h("label", {}, key, this.#control(`${id}.${key}`, part, current[key], setPart, id));
      });
    return [[h("span"), kind], parts];
  }

  /** A distribution of another kind, about as long as this one. */
  #converted(current, type) {
    const typical = isObject(current) ? (current.median ?? current.mean ?? current.min ?? current.samples?.[0]) : current;
    const [, amount, unit] = /^([\d.]+)\s*(\D+)$/.exec(typical) ?? [, 1, "s"];
    const scaled = (factor = 1) => `${Number((amount * factor).toPrecision(6))}${unit}`;
    if (type === FIXED) return scaled();
    const { required, properties } = formOf(this.distribution, type);
    const start = (key) => ({ number: 2, array: [scaled()] })[properties[key].type] ?? scaled(SPREAD[key]);
    return Object.fromEntries(required.map((key) => [key, key === "type" ? type : start(key)]));
  }
}
