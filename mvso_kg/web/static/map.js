// The view is kept in the URL as #left,right,bottom,top.

import { byId, draw, request, tell } from "./page.js";

const WHOLE = [-100, 100, -100, 100];
const KEYS = {
  "+": [0.5], "=": [0.5], "-": [2],
  ArrowLeft: [1, -1], ArrowRight: [1, 1], ArrowDown: [1, 0, -1], ArrowUp: [1, 0, 1],
};
const place = byId("map");

function viewInUrl() {
  const edges = location.hash.slice(1).split(",").map(Number);
  return edges.length === 4 && edges.every(Number.isFinite) ? edges : WHOLE;
}

try {
  const view = await draw(place, await (await request("/api/map")).json(), "canvas");
  const edges = () => [...view.scale("x").domain(), ...view.scale("y").domain()];
  const show = ([left, right, bottom, top]) =>
    view.signal("zoom_x", [left, right]).signal("zoom_y", [bottom, top]).runAsync();

  function move(scale, across = 0, up = 0) {
    const [left, right, bottom, top] = edges();
    const span = (low, high, shift) =>
      [-1, 1].map((side) => (low + high) / 2 + (high - low) * (shift / 5 + (side * scale) / 2));
    show([...span(left, right, across), ...span(bottom, top, up)]);
  }

  await show(viewInUrl());
  tell("");
  let pause;
  view.addSignalListener("zoom", () => {
    clearTimeout(pause);
    const hash = () => `#${edges().map((edge) => edge.toFixed(2))}`;
    pause = setTimeout(() => history.replaceState(null, "", hash()), 200);
  });
  addEventListener("hashchange", () => show(viewInUrl()));
  byId("closer").onclick = () => move(0.5);
  byId("further").onclick = () => move(2);
  byId("whole").onclick = () => show(WHOLE);
  place.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(...KEYS[event.key]);
  });
} catch (error) {
  tell(`The map cannot be drawn: ${error.message}`, true);
}
