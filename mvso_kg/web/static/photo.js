import { byId, request, tell } from "./page.js";

const drop = byId("drop");
const preview = byId("preview");
let photo;
let latest = 0;

async function describe(file = photo) {
  if (!(photo = file)) return;
  const turn = ++latest;
  byId("result").replaceChildren();
  preview.hidden = true;
  if (photo.size > drop.dataset.most * 2 ** 20) {
    return tell(`This file is over the limit of ${drop.dataset.most} MB.`, true);
  }
  preview.src = URL.createObjectURL(photo);
  tell("Looking. The first photo in a language can take some minutes, while its ANPs are encoded.");
  try {
    const query = new URLSearchParams({ language: byId("language").value });
    const html = await (await request(`/photo?${query}`, { method: "POST", body: photo })).text();
    if (turn !== latest) return;
    byId("result").innerHTML = html; // the server has escaped it
    tell("");
  } catch (error) {
    if (turn === latest) tell(`This file cannot be described: ${error.message}`, true);
  }
}

preview.onload = () => (preview.hidden = false);
byId("file").onchange = (event) => describe(event.target.files[0]);
byId("language").onchange = () => describe();
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    event.preventDefault();
    drop.classList.toggle("over", name === "dragover");
    if (name === "drop") describe(event.dataTransfer.files[0]);
  });
}
