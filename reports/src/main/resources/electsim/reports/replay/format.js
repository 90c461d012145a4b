"use strict";

/** Spells things for people. Times are all in microseconds. */
const Spell = {
  SEATS: { voter: "", observer: "observer", outsider: "not a member" },

  /** As the text trace does: "163.204". */
  millis: (time) => (Math.round(time) / 1000).toFixed(3),

  /** To three digits: "2.41 ms", "10.2 s". */
  duration(time) {
    const [unit, size] = time >= 999500 ? ["s", 1e6] : ["ms", 1e3];
    return `${d3.format(",.3~r")(time / size)} ${unit}`;
  },

  /** An axis's label, with as many digits as tell it from the next. */
  tick(time, step) {
    const [unit, size] = step >= 2e5 ? ["s", 1e6] : ["ms", 1e3];
    return `${d3.format(`,.${d3.precisionFixed(step / size)}f`)(time / size)} ${unit}`;
  },

  list: (items) => new Intl.ListFormat("en-GB").format(items.map(String)),

  type: (message) => message.text.match(/^[\w-]*/)[0],

  count: (number, noun) => `${d3.format(",")(number)} ${noun}${number === 1 ? "" : "s"}`,
};
