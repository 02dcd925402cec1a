// Small helpers that the other scripts share.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const on = (target, type, listener) => target.addEventListener(type, listener);
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
export const isShown = (element) => element.getClientRects().length > 0;

/** Put in HTML that the desk has rendered, unless it is there already. */
export function fill(element, html) {
  if (element.filledWith !== html) element.innerHTML = element.filledWith = html;
}

export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // it is full or turned off, and saving to the desk goes on without it
  }
}
