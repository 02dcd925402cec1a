// Every page works as links and forms. The scripts add saving as you go, keys, and news from elsewhere.

import { $, $$, fill, isShown, on, pause } from "./dom.js";
import { choose, goToOpenClaim, moveOn, step } from "./review.js";
import { isSaved, review, saving, sendLeftovers } from "./saving.js";
import "./upload.js";

// ---- Keys ----

function keyInABox(event) {
  const box = event.target;
  const card = box.closest("[data-stop]");
  if (event.key === "Escape") {
    event.preventDefault();
    card ? card.focus() : box.blur();
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    if (card) moveOn();
    else if (box.dataset.then) $(`[name=do][value=${box.dataset.then}]`).click();
    else if (box.form.id === "new") box.form.requestSubmit();
    else box.blur();
  }
}

function pressed(event) {
  if (event.isComposing) return;
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox], [type=file])")) return keyInABox(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Shift decides between "a" and "A", so that Caps Lock approves nothing.
  const key = event.key.length > 1 ? event.key : event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const held = document.activeElement.closest("li");
  const choice = held && $$("[data-choose]", held).find((radio) => key.length === 1 && radio.dataset.choose.includes(key) && isShown(radio));
  const controls = [...(held ? $$("[data-card-key]", held) : []), ...$$("[data-key]")];
  const control = controls.find((one) => (one.dataset.key ?? one.dataset.cardKey) === key && isShown(one));
  if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  // On a choice, a browser would take these keys to pick the next option.
  else if (event.target.type === "radio" && /^Arrow(Up|Down)$/.test(key)) scrollBy(0, key === "ArrowUp" ? -40 : 40);
  else if (event.repeat) return; // or one long press would decide draft after draft
  else if (choice) choose(choice);
  else if (key === "v" || (key === "c" && !held?.matches(".claim"))) goToOpenClaim();
  else if (key === "x" && held) $("[type=checkbox]", held)?.click();
  else if (control?.matches("input, textarea")) control.focus();
  else if (control) control.click();
  else if (key === "q") location.assign("/");
  else return;
  event.preventDefault();
}

// ---- Lists ----

/** Fetch a page, and put its `data-fresh` parts in place of ours. */
async function refresh(address, isWanted = () => true) {
  const response = await fetch(address);
  if (response.redirected) return location.replace(response.url);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!isWanted()) return;
  const focus = document.activeElement.id;
  for (const part of $$("[data-fresh]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
  if (focus) document.getElementById(focus)?.focus({ preventScroll: true });
}

function filterAsTyped(filter) {
  const address = () => `${filter.getAttribute("action")}?${new URLSearchParams(new FormData(filter))}`;
  on(filter, "input", async () => {
    const asked = address();
    await pause(120);
    if (asked !== address()) return;
    history.replaceState(null, "", asked);
    await refresh(asked, () => asked === address());
  });
  on(filter, "submit", async (event) => {
    event.preventDefault();
    await refresh(address());
    $("[data-stop]")?.focus();
  });
}

function ticked({ target }) {
  const boxes = $$("[name=run]:enabled");
  if (target.id === "all") for (const box of boxes) box.checked = target.checked;
  const total = boxes.filter((box) => box.checked).length;
  $("#all").checked = total === boxes.length;
  $("#ticked").textContent = `${total} ticked`;
}

// ---- News from elsewhere ----

async function takePulse(activity) {
  const turn = isSaved() ? saving.turn : null;
  const here = location.pathname + location.search;
  const query = new URLSearchParams({ here, done: activity.dataset.watched, run: review?.dataset.run ?? "" });
  const news = await (await fetch(`/pulse?${query}`)).json();
  const hasMoved = news.busy !== "busy" in activity.dataset;
  fill(activity, news.activity);
  activity.dataset.watched = news.watched;
  activity.toggleAttribute("data-busy", news.busy);
  if (review && turn === saving.turn && !saving.leaving) {
    const isInStep = news.open && news.seen === review.elements.seen.value;
    fill($("#elsewhere"), news.elsewhere);
    $("#elsewhere").hidden = isInStep;
  }
  const isIdle = () => !$("[name=run]:checked") && here === location.pathname + location.search;
  const stamp = $("#list")?.dataset.stamp;
  if (stamp && (hasMoved || stamp !== news.stamp) && isIdle()) await refresh(here, isIdle);
}

async function keepInStep() {
  for (let looks = 0; $("#activity, [data-pending]"); looks++) {
    const isBusy = $("[data-busy], [data-pending]");
    await pause(isBusy ? Math.min(250 * (looks + 1), 1000) : 3000);
    if (document.hidden) continue;
    const pending = $("[data-pending]")?.dataset.pending;
    await (pending ? refresh(pending) : takePulse($("#activity"))).catch(() => null); // it may be restarting
  }
}

// ---- Start ----

document.documentElement.classList.add("scripted");
on(document, "keydown", pressed);
on(document, "change", (event) => event.target.matches(".several [type=checkbox]") && ticked(event));
if ($("#filter")) filterAsTyped($("#filter"));
history.replaceState(null, "", location.href); // so that a reload does not send a refused form again
sendLeftovers();
keepInStep();
