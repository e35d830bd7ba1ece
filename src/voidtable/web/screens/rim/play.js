// A specialism is declared for one roll, so its switch goes off again afterwards.
import { setQuery } from "../live.js";

document.addEventListener("table:given", () => {
  if (document.querySelector("[name=specialism]:checked")) setQuery({ specialism: null });
});
