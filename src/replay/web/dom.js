// Making elements. Text only ever goes in as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) element.append(child);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, children = []) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, children = []) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * The numbers from 0 to `count - 1`.
 * @param {number} count
 */
export function upTo(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * Scrolls `pane`, and not the page, just enough to show `element` and what is around it.
 * @param {Element} pane
 * @param {Element | null} element
 */
export function keepInView(pane, element) {
  if (!element) return;
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  /** @type {(before: number, after: number, room: number) => number} */
  const shift = (before, after, room) => Math.min(before - room, 0) || Math.max(room - after, 0);
  pane.scrollLeft += shift(inner.left - outer.left, outer.right - inner.right, outer.width / 5);
  pane.scrollTop += shift(inner.top - outer.top, outer.bottom - inner.bottom, outer.height / 5);
}
