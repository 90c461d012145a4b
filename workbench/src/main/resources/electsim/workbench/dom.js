export const byId = (id) => document.getElementById(id);

/** Makes an element. Its strings become text, never markup. A false or missing attribute or child is left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** The options of a select, from pairs of a value and its words. */
export const options = (pairs, chosen) => pairs.map(([value, text]) => h("option", { value, selected: value === chosen }, text));

/** Shows a sentence in an element, or hides the element if there is none. */
export function tell(element, text) {
  Object.assign(element, { textContent: text ?? "", hidden: !text });
}

/** Gives an element these children, but keeps those that it has where it can, with their focus and all that is open. */
export function patch(parent, children) {
  const old = [...parent.childNodes];
  children.forEach((fresh, index) => {
    const kept = old[index];
    if (!kept) parent.append(fresh);
    else if (kept.nodeName !== fresh.nodeName || kept.id !== fresh.id || kept.dataset?.key !== fresh.dataset?.key) kept.replaceWith(fresh);
    else if (kept instanceof Text) kept.data = fresh.data;
    else update(kept, fresh);
  });
  old.slice(children.length).forEach((extra) => extra.remove());
}

function update(kept, fresh) {
  const { value } = fresh;
  for (const name of new Set([...kept.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
    else if (kept.getAttribute(name) !== fresh.getAttribute(name)) kept.setAttribute(name, fresh.getAttribute(name));
  }
  for (const handler of ["onclick", "onchange", "oninput"]) kept[handler] = fresh[handler];
  patch(kept, [...fresh.childNodes]);
  const isBeingTyped = kept.typing && kept === document.activeElement;
  if (kept.matches("input, select") && !isBeingTyped && !("free" in kept.dataset)) kept.value = value;
}

/** Hands the user a file. */
export function save(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The server's messages begin in lower case and have no full stop, as on a command line. */
export function sentence(text) {
  const begun = /^[a-z]+ [a-z]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return /[.?]$/.test(begun) ? begun : `${begun}.`;
}
