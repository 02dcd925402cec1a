// The form for running an article. Files gather in a list that says which is which, until "Run it".

import { $, on, withStorage } from "./dom.js";

const PASTED = "copydesk-pasted";
const IMAGE = /\.(png|jpe?g|gif|webp|avif|svg|bmp|tiff?|heic)$/i;
const PLAIN_TEXT = /\.(md|markdown|mdx|qmd|txt|html?|ya?ml)$/i;

const form = $("#new");
/** Each file, with its text if it has any to read. */
let files = [];
/** The file that a person named as the article; null if they said that none is. */
let chosen;

const canBeArticle = ({ file }) => form.elements.article.accept.split(",").some((suffix) => file.name.toLowerCase().endsWith(suffix));
const names = (text, { file }) => text.toLowerCase().includes(file.name.toLowerCase());

/** The article: the one chosen, or else a first guess, which the list shows and a person can change. */
function article() {
  if (form.elements.pasted.value.trim() || chosen === null) return undefined;
  if (files.includes(chosen)) return chosen;
  const isCited = (one) => files.some((other) => other !== one && names(other.text, one));
  const unlikely = (one) => 4 * isCited(one) + 2 * /notes|source|interview|transcript/i.test(one.file.name) + /\.txt$/i.test(one.file.name);
  return files.filter(canBeArticle).sort((a, b) => unlikely(a) - unlikely(b))[0];
}

function row(one, main) {
  const item = $("#file-row").content.firstElementChild.cloneNode(true);
  const role = IMAGE.test(one.file.name) ? "An image" : /\.ya?ml$/i.test(one.file.name) ? "Its settings" : "A source";
  const select = $("select", item);
  select.add(new Option(role));
  if (canBeArticle(one) && !form.elements.pasted.value.trim()) select.add(new Option("The article", "article", false, one === main));
  select.disabled = select.length === 1;
  select.ariaLabel = `What ${one.file.name} is`;
  $("b", item).textContent = one.file.name;
  $(".quiet", item).textContent = one !== main && names(main?.text ?? form.elements.pasted.value, one) ? "named in the article" : "";
  on(select, "change", () => {
    chosen = select.value === "article" ? one : null;
    show();
  });
  on($("button", item), "click", () => {
    files = files.filter((other) => other !== one);
    show();
  });
  return item;
}

/** Draw the list, and put the files in the fields that the form sends. */
function show() {
  const main = article();
  const others = files.filter((one) => one !== main);
  $("#files").replaceChildren(...(main ? [main, ...others] : others).map((one) => row(one, main)));
  form.elements.article.files = fileList(main ? [main] : []);
  form.elements.companions.files = fileList(others);
}

function fileList(some) {
  const transfer = new DataTransfer();
  for (const { file } of some) transfer.items.add(file);
  return transfer.files;
}

async function add(more) {
  for (const file of more) {
    const text = PLAIN_TEXT.test(file.name) ? await file.slice(0, 2e6).text() : "";
    files = [...files.filter((one) => one.file.name !== file.name), { file, text }];
  }
  chosen ??= undefined; // a new file may be the article
  show();
}

/** Send the form without leaving the page, since a refusal would otherwise drop the files. */
async function submit(event) {
  event.preventDefault();
  const button = $(".primary", form);
  let problem = `That is over the limit of ${form.dataset.limit / 1e6} MB.`;
  if (files.reduce((sum, { file }) => sum + file.size, 0) < form.dataset.limit) {
    button.disabled = true;
    const response = await fetch("/new", { method: "POST", body: new FormData(form) }).catch(() => null);
    if (response?.redirected) {
      withStorage((storage) => storage.removeItem(PASTED));
      return location.assign(response.url);
    }
    const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
    problem = $("#refusal, .empty p", page)?.textContent ?? "The desk did not take it. Try again.";
    button.disabled = false;
  }
  $("#refusal").textContent = problem;
  $("#refusal").hidden = false;
  $("#refusal").scrollIntoView({ block: "nearest" });
}

if (form) {
  const { pasted, picker } = form.elements;
  pasted.value ||= withStorage((storage) => storage.getItem(PASTED)) ?? "";
  on(pasted, "input", () => {
    withStorage((storage) => storage.setItem(PASTED, pasted.value));
    show();
  });
  on(picker, "change", () => add([...picker.files]).then(() => (picker.value = "")));
  on(form, "submit", submit);
  on(window, "pageshow", () => ($(".primary", form).disabled = false));
  on(document, "dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  on(document, "dragleave", () => form.classList.remove("dropping"));
  on(document, "drop", (event) => {
    form.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    add([...event.dataTransfer.files]);
  });
}
