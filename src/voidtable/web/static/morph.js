// Brings a region up to date in place, so that typing, focus and open sections survive.

const keyOf = (node) =>
  node.nodeType !== Node.ELEMENT_NODE
    ? node.nodeName
    : [node.tagName, node.id, node.dataset.command, node.getAttribute("name"), node.classList[0],
       node.matches("option, [type=radio], [type=checkbox]") ? node.value : "",
       node.tagName === "FORM" ? node.dataset.fields : ""].join("|");

function updateElement(old, fresh) {
  const kept = (name) => name === "open" || (old.dataset.own ?? "").split(" ").includes(name);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !kept(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value && !kept(name)) old.setAttribute(name, value);
  const { checked, value } = fresh;
  if (!kept("children")) updateChildren(old, fresh);
  // The server has the last word on a selection that it draws the screen from.
  if (old.matches("input[data-query]")) old.checked = checked;
  if (old.matches("select[data-query]")) old.value = value;
}

function updateChildren(parent, source) {
  const waiting = new Map();
  for (const old of [...parent.childNodes].reverse()) {
    const key = keyOf(old);
    (waiting.get(key) ?? waiting.set(key, []).get(key)).push(old);
  }
  const pairs = [...source.childNodes].map((fresh) => [waiting.get(keyOf(fresh))?.pop(), fresh]);
  for (const unused of waiting.values()) for (const old of unused) old.remove();
  let cursor = parent.firstChild;
  for (const [old, fresh] of pairs) {
    // Text between elements is the cheaper thing to move: moving an element would drop its focus.
    if (old?.nodeType === Node.ELEMENT_NODE) while (cursor && cursor.nodeType !== Node.ELEMENT_NODE) cursor = cursor.nextSibling;
    if (old && old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old ?? fresh, cursor);
    if (old?.nodeType === Node.ELEMENT_NODE) updateElement(old, fresh);
    else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  }
}

export function morph(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  updateChildren(region, template.content);
}
