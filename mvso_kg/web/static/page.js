// What every script needs. Text from the graph only ever becomes a text node.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function tell(message, hasFailed = false) {
  const status = byId("status");
  status.hidden = !message;
  status.textContent = message.charAt(0).toUpperCase() + message.slice(1);
  status.classList.toggle("failed", hasFailed);
}

export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("the server does not answer. Is mvso-kg serve still running?");
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => ({}));
  throw new Error(body.error ?? `the server answered ${response.status}`);
}

export async function draw(place, spec, renderer) {
  await import("/static/vega.js");
  // `ast` interprets expressions, as the page's policy forbids eval.
  const { view } = await vegaEmbed(place, spec, { actions: false, ast: true, renderer });
  view.addEventListener("click", (_, item) => {
    if (item?.datum?.id) location.href = `/concept/${item.datum.id}`;
  });
  view.addEventListener("pointermove", (_, item) => {
    place.style.cursor = item?.datum?.id ? "pointer" : "";
  });
  return view;
}
