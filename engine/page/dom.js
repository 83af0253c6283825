// Builds elements. Text only ever becomes text nodes, so no name can turn into markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {Record<string, string | number>} Variables CSS custom properties, without `--`. */
/** @typedef {string | number | boolean | null | undefined | Variables | EventListener} Value */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, Value>} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (typeof value === "object") {
      for (const [key, setting] of Object.entries(value)) {
        element.style.setProperty(`--${key}`, String(setting));
      }
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, Value> | string} attributes A string is the class.
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const named = typeof attributes === "string" ? { class: attributes || null } : attributes;
  return dress(document.createElement(tag), named, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, Value>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what `element` holds.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * `base`, and each class whose flag is set.
 * @param {string} base
 * @param {Record<string, unknown>} flags
 */
export function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Record<string, Value>} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * A labelled picture, for people who hear the page.
 * @param {string} className
 * @param {string} label
 * @param {Child[]} children
 */
export function figure(className, label, ...children) {
  return h("span", { class: className, role: "img", "aria-label": label }, ...children);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
