// What a puzzle's sheets do without asking: count the cards of an experiment, and copy a result.

document.addEventListener("click", (event) => {
  const { target } = event;
  const form = target instanceof HTMLInputElement ? target.form : null;
  if (!form?.dataset.pick) return;
  const left = Number(form.dataset.pick) - form.querySelectorAll(":checked").length;
  if (left < 0) return event.preventDefault();
  const send = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  send.disabled = left > 0;
  send.textContent = left ? `Pick ${left} more` : "Stack them";
});

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.dataset.pass)) return;
  const field = /** @type {HTMLTextAreaElement} */ (document.getElementById("to-send"));
  if (target.dataset.pass === "share") {
    navigator.share({ text: field.value }).catch(() => null);
    return;
  }
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // Plain http has no navigator.clipboard. If this fails too, the words are at least selected.
  const isCopied = document.execCommand("copy");
  const said = /** @type {HTMLElement} */ (document.getElementById("copied"));
  said.textContent = isCopied ? "Copied. Paste it in a message." : "Hold the words to copy them.";
});

document.documentElement.classList.toggle("can-share", "share" in navigator);
