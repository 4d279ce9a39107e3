import { draw } from "./page.js";

for (const figure of document.querySelectorAll(".chart")) {
  draw(figure, JSON.parse(figure.firstElementChild.textContent), "svg");
}
