// Suggestions as one types, as a combobox that works by keyboard.

import { byId, element, request } from "./page.js";

const input = byId("q");
const list = byId("suggestions");
const languages = new Intl.DisplayNames("en", { type: "language" });
let chosen = -1;

function choose(place) {
  chosen = place;
  [...list.children].forEach((item, n) => item.setAttribute("aria-selected", n === chosen));
  input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
}

function show(items) {
  list.replaceChildren(...items);
  items.forEach((item, n) => (item.id = `suggestion-${n}`));
  list.hidden = !items.length;
  input.setAttribute("aria-expanded", !list.hidden);
  choose(-1);
}

function option(url, ...content) {
  const item = element("li", { role: "option" }, ...content);
  item.addEventListener("mousedown", (event) => event.preventDefault());
  item.addEventListener("click", () => (location.href = url));
  return item;
}

function suggestion({ id, label, english, language, key }) {
  const kind = key ? languages.of(language) : "noun cluster";
  const about = english && english !== label ? `“${english}” · ${kind}` : kind;
  const name = element("bdi", { lang: language }, label);
  return option(`/concept/${id}`, name, element("span", { className: "quiet" }, about));
}

input.addEventListener("input", async () => {
  const q = input.value;
  if (!q.trim()) return show([]);
  const query = new URLSearchParams({ q });
  const items = await request(`/api/search?${query}`).then(
    async (response) => {
      const found = await response.json();
      const offer = found.length ? "Search by meaning" : "No label has this. Search by meaning";
      const more = option(`/search?by=meaning&${query}`, element("i", {}, offer));
      return [...found.map(suggestion), more];
    },
    (error) => [option(`/search?${query}`, `No suggestions: ${error.message}`)],
  );
  if (q === input.value) show(items);
});

input.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const places = list.children.length + 1;
  if (list.hidden || event.isComposing) return;
  if (step) choose(((chosen + 1 + step + places) % places) - 1);
  else if (event.key === "Enter" && chosen >= 0) list.children[chosen].click();
  else if (event.key === "Escape") show([]);
  else return;
  event.preventDefault();
});

input.addEventListener("blur", () => show([]));

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    input.focus();
  }
});
