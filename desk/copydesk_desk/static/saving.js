// Saves a review as it is made, and keeps a copy in the browser until the desk has confirmed it.

import { $, withStorage } from "./dom.js";

const UNSAVED = "copydesk-unsaved:";

export const review = $("#review[data-open]");
export const saving = { turn: 0, saved: 0, timer: 0, queue: Promise.resolve(true), leaving: false };
export const isSaved = () => saving.saved === saving.turn;
const unsavedKey = () => `${UNSAVED}${review.dataset.run}:${review.elements.tab.value}`;
const fields = () => new URLSearchParams(new FormData(review)).toString();

async function post(run, body) {
  const response = await fetch(`/runs/${run}/save`, {
    method: "POST",
    body: new URLSearchParams(body),
    keepalive: body.length < 30_000, // browsers refuse it for a large body
    signal: AbortSignal.timeout(20_000),
  });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** Send what earlier tabs could not, as when the desk was stopped or the tab was closed. */
export async function sendLeftovers() {
  const keys = withStorage(Object.keys) ?? [];
  for (const key of keys.filter((key) => key.startsWith(UNSAVED))) {
    const [, run, tab] = key.split(":");
    const body = localStorage.getItem(key);
    if (!body || tab === review?.elements.tab.value) continue;
    if (!(await post(run, body).catch(() => null))) continue;
    if (localStorage.getItem(key) === body) localStorage.removeItem(key);
    if (run === $("#review")?.dataset.run && !saving.turn) location.replace(location.href.split("#")[0]);
  }
}

function say(status, isTrouble = false) {
  $("#saving").textContent = status;
  $("#saving").classList.toggle("trouble", isTrouble);
}

export function changed(delay) {
  review.elements.turn.value = ++saving.turn;
  withStorage((storage) => storage.setItem(unsavedKey(), fields()));
  if (!$("#saving.trouble")) say("Saving…");
  clearTimeout(saving.timer);
  saving.timer = setTimeout(save, delay);
  review.dispatchEvent(new Event("changed"));
}

/** Resolves to whether everything up to now is saved. Saves go one at a time. */
export function save() {
  saving.queue = saving.queue.then(async () => {
    if (isSaved()) return true;
    const turn = saving.turn;
    const news = await post(review.dataset.run, fields()).catch(() => null);
    if (!news) {
      say("The desk is not answering. Your work is kept in this browser.", true);
      clearTimeout(saving.timer);
      saving.timer = setTimeout(save, 2000);
      return false;
    }
    review.elements.seen.value = news.seen;
    saving.saved = turn;
    if (isSaved()) {
      withStorage((storage) => storage.removeItem(unsavedKey()));
      say("Saved");
      review.dispatchEvent(new CustomEvent("saved", { detail: news }));
    }
    return true;
  });
  return saving.queue;
}
