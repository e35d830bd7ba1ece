// Shrinks a crowded page until it fits its sheet. Past the smallest legible size it runs on to another.
const SMALLEST = 0.6, STEP = 0.02;

for (const page of document.querySelectorAll(".paper-page")) {
  const { style } = page.firstElementChild, room = parseFloat(getComputedStyle(page).minHeight);
  for (let scale = 1 - STEP; page.offsetHeight > room + 1 && scale >= SMALLEST; scale -= STEP) style.zoom = scale;
}
document.getElementById("print").addEventListener("click", () => print());
