// What a tab remembers over a reload, and no other tab or device sees. Storage may be refused.

/**
 * Unsent words, by the name that the server gave them.
 * @param {string} name
 * @param {string} [text]
 */
export function draft(name, text) {
  try {
    if (text) sessionStorage.setItem(name, text);
    else if (text === "") sessionStorage.removeItem(name);
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

/** @type {Map<string, string>} */
const settings = new Map();

/**
 * A choice that the whole browser keeps, or failing that, this page.
 * @param {string} name
 * @param {string} [value]
 */
export function setting(name, value) {
  if (value) settings.set(name, value);
  try {
    if (value) localStorage.setItem(name, value);
    return localStorage.getItem(name) ?? "";
  } catch {
    return settings.get(name) ?? "";
  }
}

/** @param {HTMLFormElement} form */
const fieldsIn = (form) =>
  /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"));

/**
 * A field belongs to its form, unless it has a name that other forms share.
 * @param {HTMLInputElement} field
 */
const keyOf = (field) =>
  `kept ${field.dataset.shared ?? `${field.form?.dataset.memory} ${field.name}`}`;

/** @param {HTMLFormElement} form */
export function keep(form) {
  for (const field of fieldsIn(form)) draft(keyOf(field), field.value);
}

/**
 * Fills the form in as it was left, and says whether there was anything to fill in.
 * @param {HTMLFormElement} form
 */
export function restore(form) {
  const kept = [...fieldsIn(form)].filter((field) => draft(keyOf(field)));
  for (const field of kept) field.value = draft(keyOf(field));
  return kept.length > 0;
}

// Shared words follow to the next page even if they were never sent.
document.addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.dataset.shared) draft(keyOf(field), field.value);
});
