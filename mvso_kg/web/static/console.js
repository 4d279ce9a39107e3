import { byId, element, request, tell } from "./page.js";

const SHOWN = 1000;
const form = byId("query");
let latest = 0;

function cell(value) {
  if (typeof value === "number") {
    return element("td", { className: "number" }, String(+value.toFixed(4)));
  }
  const parts = [value ?? ""].flat();
  const text = parts.map((part) => (typeof part === "object" ? JSON.stringify(part) : part));
  return element("td", {}, element("bdi", {}, text.join(", ")));
}

function table(rows) {
  const heading = ([name, value]) =>
    element("th", { className: typeof value === "number" ? "number" : "" }, name);
  const lines = [Object.entries(rows[0]).map(heading)];
  lines.push(...rows.slice(0, SHOWN).map((row) => Object.values(row).map(cell)));
  return element("table", {}, ...lines.map((cells) => element("tr", {}, ...cells)));
}

async function run() {
  const turn = ++latest;
  const fields = new URLSearchParams(new FormData(form));
  history.replaceState(null, "", `?${fields}`);
  fields.delete("name");
  fields.delete("dialect");
  const url = `${form.dataset.api}?${fields}`;
  byId("result").replaceChildren();
  byId("downloads").hidden = true;
  tell("Running. The first query on a graph also builds its database, which can take a minute.");
  try {
    const rows = await (await request(url)).json();
    if (turn !== latest) return;
    if (!rows.length) return tell("The query ran, and nothing matches it.");
    tell("");
    const cut = rows.length > SHOWN ? `, of which the first ${SHOWN} are shown` : "";
    const count = `${rows.length.toLocaleString("en")} row${rows.length === 1 ? "" : "s"}`;
    byId("count").textContent = `${count}${cut}.`;
    for (const format of ["csv", "json"]) byId(format).href = `${url}&format=${format}`;
    byId("downloads").hidden = false;
    byId("result").append(table(rows));
  } catch (error) {
    if (turn === latest) tell(error.message, true);
  }
}

if (form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  if ("runs" in form.dataset) run();
}
