// A specialism or task is declared for one roll, so its switch goes off again afterwards.
import { setQuery } from "../live.js";

document.addEventListener("table:given", () => {
  if (document.querySelector("[name=specialism]:checked")) setQuery({ specialism: null });
  if (document.querySelector("[name=task]:checked")?.value) setQuery({ task: null });
});
