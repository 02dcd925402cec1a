// Every page works as links and forms. This adds saving as you go, keys, and news from elsewhere.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (target, type, listener) => target.addEventListener(type, listener);
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const isShown = (element) => element.getClientRects().length > 0;
const sameFields = (a, b) => Object.keys({ ...a, ...b }).every((field) => a[field] === b[field]);

/** Put in HTML that the desk has rendered, unless it is there already. */
function fill(element, html) {
  if (element.filledWith !== html) element.innerHTML = element.filledWith = html;
}

const review = $("#review[data-open]");

// ---- The browser's own copy of whatever the desk has not yet confirmed ----

const UNSAVED = "copydesk-unsaved:";
const PASTED = "copydesk-pasted";
const PLACE = "copydesk-place";

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // it is full or turned off, and saving to the desk goes on without it
  }
}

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

/** Send what earlier pages could not, as when the desk was stopped or the tab was closed. */
async function sendLeftovers() {
  const keys = withStorage(Object.keys) ?? [];
  for (const key of keys.filter((key) => key.startsWith(UNSAVED))) {
    const [, run, page] = key.split(":");
    const body = localStorage.getItem(key);
    if (!body || page === review?.elements.page.value) continue;
    if (!(await post(run, body).catch(() => null))) continue;
    if (localStorage.getItem(key) === body) localStorage.removeItem(key);
    if (run === $("#review")?.dataset.run && !saving.turn) location.replace(location.href.split("#")[0]);
  }
}

// ---- Saving a review as it is made ----

const saving = { turn: 0, saved: 0, timer: 0, queue: Promise.resolve(true), leaving: false };
const isSaved = () => saving.saved === saving.turn;
const unsavedKey = () => `${UNSAVED}${review.dataset.run}:${review.elements.page.value}`;
const fields = () => new URLSearchParams(new FormData(review)).toString();

function say(status, isTrouble = false) {
  $("#saving").textContent = status;
  $("#saving").classList.toggle("trouble", isTrouble);
}

function changed(delay) {
  review.elements.turn.value = ++saving.turn;
  withStorage((storage) => storage.setItem(unsavedKey(), fields()));
  if (!$("#saving.trouble")) say("Saving…");
  clearTimeout(saving.timer);
  saving.timer = setTimeout(save, delay);
  countSettled();
}

/** Resolves to whether everything up to now is saved. Saves go one at a time. */
function save() {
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
    review.elements.seen.value = JSON.stringify(news.seen);
    saving.saved = turn;
    if (isSaved()) {
      withStorage((storage) => storage.removeItem(unsavedKey()));
      say("Saved");
      if (news.passages) showArticle(news);
    }
    return true;
  });
  return saving.queue;
}

async function submit(event) {
  if (saving.leaving === event.submitter) return;
  event.preventDefault();
  const { submitter } = event;
  const { note } = review.elements;
  if (saving.leaving) return;
  if (submitter.value === "confirm-all") return confirmAll();
  if (submitter.value === "save") return save();
  if (submitter.value === "send-back" && !note.value.trim()) {
    note.placeholder = "What should the writer do? Then Ctrl+Enter, or Send back";
    note.dataset.then = "send-back";
    return note.focus();
  }
  if (submitter.value === "text") withStorage(() => sessionStorage.setItem(PLACE, wordsInView()));
  saving.leaving = true;
  const isReady = await save();
  await pause(0); // a form cannot be sent again from within its own submit event
  saving.leaving = isReady && submitter;
  if (isReady) review.requestSubmit(submitter);
  saving.leaving = isReady;
  setTimeout(() => (saving.leaving = false), 3000);
}

// ---- The marked article ----

const cardOf = (number) => document.getElementById(number.hash.slice(1));
const isMark = (node) => node.nodeType === Node.ELEMENT_NODE && node.matches("mark, ins, del");

/** Put in the text as the choices leave it. The cards stay, with the focus and all that was typed. */
function showArticle({ passages, overtaken, problem }) {
  $("#clash").hidden = !problem;
  $("#clash").textContent = problem ?? "";
  const article = $("#article article");
  // A paragraph that is cut or put back can add a passage, or take one away.
  while (article.children.length < passages.length) {
    article.insertAdjacentHTML("beforeend", '<div class="passage"><div class="text" dir="auto"></div></div>');
  }
  const held = document.activeElement;
  [...article.children].forEach((row, at) => {
    const { html, cards } = passages[at] ?? { html: "", cards: [] };
    fill($(".text", row), html);
    const wanted = cards.map((id) => document.getElementById(id));
    if (wanted.every((card) => row.contains(card))) return;
    if (!$(".notes", row)) row.insertAdjacentHTML("beforeend", '<ol class="notes"></ol>');
    $(".notes", row).append(...wanted);
  });
  for (const emptied of $$(".notes:not(:has(li))", article)) emptied.remove();
  if (held !== document.activeElement) held.focus();
  for (const card of $$("[data-stop].finding")) {
    card.classList.toggle("overtaken", overtaken.some((number) => card.id === `finding-${number}`));
  }
  countSettled();
  lightUp();
}

/** The marked words that a number closes. */
function marksOf(number) {
  const walker = document.createTreeWalker(number.closest(".text"), NodeFilter.SHOW_TEXT);
  const wanted = number.matches(".finding") ? "mark, del, ins" : "del, ins";
  const marks = [];
  walker.currentNode = number;
  while (walker.previousNode()) {
    const mark = walker.currentNode.parentElement.closest(wanted);
    if (!mark) break;
    marks.push(mark.closest("mark") && wanted.startsWith("mark") ? mark.closest("mark") : mark);
  }
  return marks;
}

/** Tie the text to its cards: the gravest marks in red, and the card in hand underlined. */
function lightUp() {
  for (const lit of $$(".lit")) lit.classList.remove("lit");
  for (const number of $$("#article .text .number")) {
    const card = cardOf(number);
    number.tabIndex = -1;
    if (card?.matches(".unconfirmed")) number.classList.add("unconfirmed");
    if (card?.matches(".wrong, .hard")) {
      number.classList.add("wrong");
      for (const mark of marksOf(number)) mark.classList.toggle("wrong-mark", mark.matches("mark"));
    }
    if (card?.contains(document.activeElement)) {
      for (const part of [number, ...marksOf(number)]) part.classList.add("lit");
    }
  }
}

function openCardOf(event) {
  const kind = event.target.closest("[data-kind]")?.dataset.kind;
  if (kind && $(`[data-stop].${kind}`)) return moveTo($(`[data-stop].${kind}`));
  const text = event.target.closest("#article .text");
  if (!text || !getSelection().isCollapsed || event.target.closest("a:not(.number)")) return;
  const number = event.target.closest(".number") ?? (isMark(event.target) && $$(".number", text).find(
    (one) => event.target.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING,
  ));
  if (!number || !cardOf(number)) return;
  event.preventDefault();
  moveTo(cardOf(number));
}

function countSettled() {
  const findings = $$("[data-stop].finding").filter((card) => $(".choices", card));
  const settled = findings.filter((card) => card.matches(".overtaken") || $(":checked", card)?.value);
  $("#settled").textContent = findings.length ? `${settled.length} of ${findings.length} settled` : "";
}

function confirmAll() {
  for (const claim of $$(".claim:not(.overtaken):has([value='']:checked)")) $("[value=waive]", claim).checked = true;
  changed(0);
}

function openWords(radio) {
  if (!["reword", "rewrite"].includes(radio.value)) return false;
  const words = $(".words", radio.closest("[data-stop]"));
  words.focus();
  // The flagged words are selected, so that typing replaces just them.
  const quote = (words.dataset.quote ?? words.defaultValue).replace(/\r\n?/g, "\n");
  const at = words.value === words.defaultValue ? words.value.indexOf(quote) : -1;
  words.setSelectionRange(at < 0 ? words.value.length : at, at < 0 ? words.value.length : at + quote.length);
  return true;
}

/** What the editor is looking at: their selection, the mark in hand, or the top paragraph. */
function wordsInView() {
  const top = $$("#article .text").find((text) => text.getBoundingClientRect().top > 0);
  const lit = $$(".text :is(mark, ins).lit").map((mark) => mark.textContent)[0];
  const words = getSelection().toString().trim() || lit || (scrollY > 200 && top?.textContent.trim());
  return (words || "").split(/\s+/).slice(0, 6).join(" ");
}

/** Select some words in the box for the whole text. */
function findWords({ find, near = 0 }) {
  const box = review.elements.text;
  const words = find.trim().split(/\s+/).map((word) => word.replace(/[^\p{L}\p{N}]/gu, "."));
  const places = [...box.value.matchAll(new RegExp(words.join("[\\s*_]+"), "gu"))];
  const [place] = places.sort((a, b) => Math.abs(a.index - near) - Math.abs(b.index - near));
  if (!place) return;
  box.blur();
  box.setSelectionRange(place.index, place.index); // a browser scrolls to a caret as it gives the focus
  box.focus();
  box.setSelectionRange(place.index, place.index + place[0].length);
}

// ---- Keys ----

function moveTo(stop) {
  stop.focus({ preventScroll: true });
  stop.scrollIntoView({ block: "nearest" });
}

function step(by) {
  const stops = $$("[data-stop]:not(.overtaken), [data-stop]:focus-within").filter(isShown);
  const at = stops.findIndex((stop) => (stop.closest("li") ?? stop).contains(document.activeElement));
  const first = stops.find((stop) => stop.getBoundingClientRect().top >= 0) ?? stops.at(-1);
  const next = at < 0 ? first : (stops[at + by] ?? stops[at]);
  if (next) moveTo(next);
}

function keyInABox(event) {
  const box = event.target;
  const card = box.closest("[data-stop]");
  if (event.key === "Escape") {
    event.preventDefault();
    card ? card.focus() : box.blur();
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    if (card) step(1);
    else if (box.dataset.then) $(`[name=do][value=${box.dataset.then}]`).click();
    else if (box.form.id === "new") box.form.requestSubmit();
    else box.blur();
  }
}

function pressed(event) {
  if (event.isComposing) return;
  if (event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) return keyInABox(event);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Shift decides between "a" and "A", so that Caps Lock approves nothing.
  const key = event.key.length > 1 ? event.key : event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const held = document.activeElement.closest("li");
  const choice = held && $$("[data-choose]", held).find((radio) => radio.dataset.choose === key && isShown(radio));
  const control = $$("[data-key]").find((one) => one.dataset.key === key && isShown(one));
  if (key === "j" || key === "k") step(key === "j" ? 1 : -1);
  else if (event.repeat) return; // or one long press would decide draft after draft
  else if (choice) {
    choice.checked = true;
    changed(0);
    if (!openWords(choice)) step(1);
  } else if (key === "x" && held) $("[type=checkbox]", held)?.click();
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
    const isInStep = news.outcome === review.dataset.outcome && sameFields(news.seen, JSON.parse(review.elements.seen.value));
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

// ---- Running an article ----

function takeArticles(form) {
  const { pasted, article, companions } = form.elements;
  pasted.value ||= withStorage((storage) => storage.getItem(PASTED)) ?? "";
  on(pasted, "input", () => withStorage((storage) => storage.setItem(PASTED, pasted.value)));
  on(form, "submit", (event) => {
    const size = [...article.files, ...companions.files].reduce((sum, file) => sum + file.size, 0);
    if (size < form.dataset.limit) return sessionStorage.setItem(PASTED, "sent");
    event.preventDefault();
    $("#refusal").textContent = `That is over the limit of ${form.dataset.limit / 1e6} MB.`;
    $("#refusal").hidden = false;
  });
  on(document, "dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  on(document, "dragleave", () => form.classList.remove("dropping"));
  on(document, "drop", (event) => {
    form.classList.remove("dropping");
    const dropped = [...event.dataTransfer.files];
    if (!dropped.length) return;
    event.preventDefault();
    const isExtra = (file) => /\.(txt|csv|pdf|ya?ml|png|jpe?g|gif|webp)$/i.test(file.name);
    const hasArticle = pasted.value.trim() || event.target.closest?.("label")?.contains(companions);
    const main = hasArticle ? null : (dropped.find((file) => !isExtra(file)) ?? dropped[0]);
    if (main) article.files = fileList([main]);
    companions.files = fileList([...companions.files, ...dropped.filter((file) => file !== main)]);
    if (main && dropped.length === 1) form.requestSubmit();
  });
}

function fileList(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer.files;
}

/** Pasted text stays in the browser until the desk has saved it, and shows the run. */
function forgetPasted() {
  if (sessionStorage.getItem(PASTED) && !$("#new") && $("#task, #review")) localStorage.removeItem(PASTED);
  sessionStorage.removeItem(PASTED);
}

// ---- Start ----

document.documentElement.classList.add("scripted");
on(document, "keydown", pressed);
on(document, "change", (event) => event.target.matches(".several [type=checkbox]") && ticked(event));
if ($("#filter")) filterAsTyped($("#filter"));
if ($("#new")) takeArticles($("#new"));
if ($("#article")) {
  on(document, "click", openCardOf);
  on(document, "focusin", lightUp);
  lightUp();
}
if (review) {
  on(review, "input", ({ target }) => target.name && changed(target.type === "radio" ? 0 : 400));
  on(review, "submit", submit);
  on(review, "click", (event) => {
    const { target, detail } = event;
    // The second half of a double click could land on the next draft's button.
    if (detail > 1 && target.closest(".verbs")) event.preventDefault();
    if (target.dataset.find) findWords(target.dataset);
    else if (target.type === "radio" && detail) openWords(target); // arrow keys pass over it
  });
  on(document, "visibilitychange", () => document.hidden && save());
  on(window, "pageshow", ({ persisted }) => persisted && location.reload());
  countSettled();
  const place = withStorage(() => sessionStorage.getItem(PLACE));
  withStorage(() => sessionStorage.removeItem(PLACE));
  const box = review.elements.text;
  box?.setSelectionRange(0, 0);
  if (place && box) findWords({ find: place });
  box?.setSelectionRange(box.selectionStart, box.selectionStart);
  if (matchMedia("(pointer: fine)").matches) box?.focus({ preventScroll: true });
}
withStorage(forgetPasted);
history.replaceState(null, "", location.href); // so that a reload does not send a refused form again
sendLeftovers();
keepInStep();
