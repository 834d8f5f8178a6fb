// Makes the page match fresh HTML while touching as little as it can, so that focus, scrolling,
// half-typed words and running animations all survive an update.

/**
 * @param {Element} target
 * @param {string} html
 */
export function morph(target, html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  matchChildren(target, fresh.content);
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  // A button that would do something else is another button, and takes no tap meant for this one.
  const names = ["id", "name", "data-do", "data-name", "data-draft", "data-moment"];
  return [node.nodeName, ...names.map((name) => node.getAttribute(name))].join(" ");
}

/**
 * @param {Element} old
 * @param {ParentNode} fresh
 */
function matchChildren(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((child) => {
    const at = spare.findIndex((other) => keyOf(other) === keyOf(child));
    if (at < 0) return child;
    // Moving a node would drop its focus, so those that are passed over go instead.
    const skipped = child instanceof Element ? spare.splice(0, at) : [];
    if (!(child instanceof Element) && at > 0) return child;
    for (const gone of skipped) gone.remove();
    const kept = /** @type {ChildNode} */ (spare.shift());
    match(kept, child);
    return kept;
  });
  for (const gone of spare) gone.remove();
  let next = old.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else old.insertBefore(child, next);
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function match(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // A script of its own looks after this part.
  if (old.hasAttribute("data-own")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLTextAreaElement && fresh instanceof HTMLTextAreaElement) {
    if (fresh.hasAttribute("data-fill")) old.value = fresh.value;
  } else if (!old.isEqualNode(fresh)) {
    matchChildren(old, fresh);
  }
}
