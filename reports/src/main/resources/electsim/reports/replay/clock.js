"use strict";

/** The field that shows the cursor's time, and takes one that is typed. */
class Clock {
  static MICROS = { ns: 1e-3, us: 1, "µs": 1, "μs": 1, ms: 1e3, "": 1e3, s: 1e6, m: 6e7, min: 6e7, h: 3.6e9, d: 8.64e10 };

  /** Reads a time as the page or a command line spells it; a bare number is milliseconds. Else NaN. */
  static parse(text) {
    const [, sign, number, unit] = text.toLowerCase().match(/^\s*([-−]?)([\d.,]+)\s*([a-zµμ]*)\s*$/) ?? [];
    // The axis puts commas between thousands. Any other comma is a decimal one.
    const grouped = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(number);
    const amount = Number(grouped ? number.replaceAll(",", "") : number?.replace(",", "."));
    return (sign ? -amount : amount) * Clock.MICROS[unit];
  }

  constructor(field, { onTime, onRefusal }) {
    this.field = field;
    const enter = () => {
      const time = Clock.parse(field.value);
      this.typing = Number.isNaN(time);
      field.ariaInvalid = this.typing;
      if (this.typing) onRefusal(`“${field.value}” is not a time. Type one such as 9,521 ms, 9.5s or 2m.`);
      else onTime(time);
    };
    field.addEventListener("input", () => (this.typing = true));
    field.addEventListener("blur", () => this.typing && enter());
    field.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") enter();
      if (key === "Escape") this.#write();
    });
  }

  /** Leaves the field alone while somebody is at work in it. */
  show(time, playing) {
    this.time = time;
    if (document.activeElement !== this.field || !(playing || this.typing)) this.#write();
  }

  #write() {
    this.typing = false;
    Object.assign(this.field, { value: Spell.millis(this.time), ariaInvalid: false });
  }
}
