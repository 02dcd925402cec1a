// A run's page: the marked article, its cards, and the buttons that decide.

import { $, $$, fill, isShown, on, pause, withStorage } from "./dom.js";
import { changed, review, save, saving } from "./saving.js";

const PLACE = "copydesk-place";
const OPEN_CLAIM = ".claim:not(.overridden):has([value=keep]:checked)";

async function submit(event) {
  if (saving.leaving === event.submitter) return;
  event.preventDefault();
  const { submitter } = event;
  const { note } = review.elements;
  if (saving.leaving) return;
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
  saving.leaving = isReady && submitter.value !== "download";
  setTimeout(() => (saving.leaving = false), 3000);
}

// ---- The marked article ----

const cardOf = (number) => document.getElementById(number.hash.slice(1));
const isMark = (node) => node.nodeType === Node.ELEMENT_NODE && node.matches("mark, ins, del");

/** Bring the page up to date after a save. Nothing that a person typed is touched. */
function showSaved({ blocks, overridden, openings, always, unused, problem }) {
  $("#clash").hidden = !problem;
  $("#clash").textContent = problem ?? "";
  fill($("#unused"), unused);
  if (!$("#article")) return;
  const wasOpen = !document.activeElement.matches(".overridden");
  showArticle(blocks);
  for (const card of $$("[data-item]")) {
    card.classList.toggle("overridden", overridden.includes(card.dataset.item));
    card.dataset.saved = $(":checked", card)?.value;
    refreshOpening(card, openings[card.dataset.item]);
    // A button that has just been pressed must stay in the form until that is sent.
    if ($(".always", card) && !saving.leaving) fill($(".always", card), always[card.dataset.item] ?? "");
  }
  // The card in hand may just have lost its words, as when the last rewrite took its sentence.
  if (wasOpen && document.activeElement.matches(".overridden")) moveOn();
  countSettled();
  lightUp();
}

/** A box that nobody has typed in starts from the sentence as it now reads. */
function refreshOpening(card, words) {
  const [box, opening] = [$(".words", card), $("[name$='.opening']", card)];
  if (!opening || opening.value === words) return;
  box.defaultValue = box.value = opening.value = words;
  if (box === document.activeElement) openWords($(":checked", card));
}

/** Redraw the article with the choices applied, keeping the cards and the focus. */
function showArticle(passages) {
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
}

/** Return the highlighted elements that belong to an edit's or a finding's number. */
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
    if (card?.matches(".claim")) number.classList.add("unconfirmed");
    if (card?.matches(".wrong, .hard")) {
      number.classList.add("wrong");
      for (const mark of marksOf(number)) mark.classList.toggle("wrong-mark", mark.matches("mark"));
    }
    if (card?.contains(document.activeElement)) {
      for (const part of [number, ...marksOf(number)]) part.classList.add("lit");
    }
  }
}

function openCard(event) {
  const kind = event.target.closest("[data-kind]")?.dataset.kind;
  if (kind && $(`[data-stop].${kind}`)) return kind === "unconfirmed" ? goToOpenClaim() : moveTo($(`[data-stop].${kind}`));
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
  const findings = $$("[data-stop].finding:has(.choices)");
  const settled = findings.filter((card) => card.matches(".overridden, :not(:has([value=keep]:checked))"));
  $("#settled").textContent = findings.length ? `${settled.length} of ${findings.length} settled` : "";
}

function openWords(radio) {
  if (!["reword", "rewrite", "fix"].includes(radio.value)) return false;
  const words = $(".words", radio.closest("[data-stop]"));
  words.focus();
  // The flagged words are selected, so that typing replaces just them. A listed sentence has none.
  const quote = (words.dataset.quote ?? words.defaultValue).replace(/\r\n?/g, "\n");
  const at = words.value === words.defaultValue && !words.closest(".claim") ? words.value.indexOf(quote) : -1;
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

// ---- Moving from card to card ----

function moveTo(stop) {
  stop.focus({ preventScroll: true });
  if (!stop.matches(".claim")) return stop.scrollIntoView({ block: "nearest" });
  const isNarrow = matchMedia("(max-width: 50rem)").matches;
  showLead(stop);
  if (!isNarrow) $(".other-lines", stop)?.setAttribute("open", "");
  // Each sentence comes to the same place, so neither the eye nor the thumb has to move.
  stop.scrollIntoView({ block: isNarrow && stop.offsetHeight < innerHeight - 150 ? "end" : "start" });
}

/** Show what leads up to a listed sentence in the article, since "He" means nothing alone. */
function showLead(claim) {
  const end = document.getElementById(`at-${claim.id}`);
  const block = end?.closest(".field, p, li, td, th, h3, h4, h5, h6");
  if (!block || $(".lead", claim)) return;
  const range = new Range();
  range.setStart(block, 0);
  range.setEndBefore(end);
  const before = range.cloneContents();
  for (const cut of $$("del", before)) cut.remove();
  const words = before.textContent.replace(/\s+/g, " ");
  const lead = words.slice(0, Math.max(0, words.lastIndexOf($(".quote", claim).textContent.trim().slice(0, 16))));
  const line = Object.assign(document.createElement("p"), { className: "lead" });
  line.textContent = lead.replace(/^.+ (.{70,})$/, "… $1") || block.dataset.name || (block.matches("h3, h4, h5, h6") ? "Heading" : "");
  $(".said", claim).prepend(line);
}

/** After an answer: the next card, or among the listed sentences, the next with no answer. */
export function moveOn() {
  const claim = document.activeElement.closest(".claim");
  const later = claim && $$(OPEN_CLAIM).find((one) => claim.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING);
  if (later) moveTo(later);
  else if (claim) claim.focus({ preventScroll: true });
  else step(1);
}

export function step(by) {
  const stops = $$("[data-stop]:not(.overridden), [data-stop]:focus-within").filter(isShown);
  const at = stops.findIndex((stop) => (stop.closest("li") ?? stop).contains(document.activeElement));
  const first = stops.find((stop) => stop.getBoundingClientRect().top >= 0) ?? stops.at(-1);
  const next = at < 0 ? first : (stops[at + by] ?? stops[at]);
  if (next) moveTo(next);
}

/** Go to the sentence most in doubt that has no answer yet. */
export function goToOpenClaim() {
  const claim = $(OPEN_CLAIM) ?? $(".claim");
  if (claim) moveTo(claim);
}

/** Make a choice by its key, and move on unless there are words to type. */
export function choose(radio) {
  radio.checked = true;
  keepAccepted(radio);
  changed(0);
  if (!openWords(radio)) moveOn();
}

/** A rewrite that follows the card's own Accept starts from the suggestion, and keeps it. */
function keepAccepted(radio) {
  const card = radio.closest("[data-saved=accept]");
  if (card && radio.value === "rewrite") $("[name$='.opening']", card)?.remove();
}

function typed({ target }) {
  if (!target.name || target.type === "file") return;
  keepAccepted(target);
  review.elements[`${target.name}.opening`]?.remove(); // from now on the box holds a person's words
  changed(target.type === "radio" ? 0 : 400);
}

function clicked(event) {
  const { target, detail } = event;
  // The second half of a double click could land on the next draft's button.
  if (detail > 1 && target.closest(".verbs")) event.preventDefault();
  if (target.dataset.find) findWords(target.dataset);
  else if (target.type === "radio" && detail && !openWords(target)) {
    target.closest("[data-stop]").focus({ preventScroll: true }); // so that no arrow key changes it
    if (target.value === "confirm" && target.closest(".claim") && detail === 1) moveOn();
  }
}

function startOnWholeText(box) {
  const place = withStorage(() => sessionStorage.getItem(PLACE));
  withStorage(() => sessionStorage.removeItem(PLACE));
  box.setSelectionRange(0, 0);
  if (place) findWords({ find: place });
  box.setSelectionRange(box.selectionStart, box.selectionStart);
  if (matchMedia("(pointer: fine)").matches) box.focus({ preventScroll: true });
}

if ($("#article")) {
  on(document, "click", openCard);
  on(document, "focusin", lightUp);
  lightUp();
}
if (review) {
  on(review, "input", typed);
  on(review, "submit", submit);
  on(review, "click", clicked);
  on(review, "changed", countSettled);
  on(review, "saved", ({ detail }) => showSaved(detail));
  on(document, "visibilitychange", () => document.hidden && save());
  on(window, "pageshow", ({ persisted }) => persisted && location.reload());
  countSettled();
  if (review.elements.text) startOnWholeText(review.elements.text);
  if (location.hash === "#unconfirmed" && $(OPEN_CLAIM)) on(window, "load", goToOpenClaim);
}
