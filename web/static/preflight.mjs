// Says why the site's modules did not start. The build makes it a plain .js script, which runs
// even where modules do not, so it imports nothing and keeps to old syntax. It runs before there
// is a body, and hides the front page from a link that leads elsewhere.

const TOO_OLD = "This browser is too old for the game. Update it, or try another.";
const marks = document.documentElement.classList;

/** @param {string} why */
function giveUp(why) {
  if (document.readyState === "loading") {
    document.addEventListener("DOMContentLoaded", () => giveUp(why));
    return;
  }
  marks.remove("linked");
  const banner = /** @type {HTMLElement} */ (document.getElementById("offline"));
  /** @type {HTMLElement} */ (document.getElementById("starting")).hidden = true;
  banner.textContent = why;
  banner.hidden = false;
}

/** @param {HTMLScriptElement} main */
function cause(main) {
  const unfetched = "The game's scripts could not be fetched. Check the connection, and reload.";
  if (location.protocol === "file:") {
    return Promise.resolve("This page only works from a web host, and was opened as a file.");
  }
  // This also replaces a wrong type that the cache has from before the host was put right.
  return fetch(main.src, { cache: "reload" })
    .then((response) => {
      const type = response.headers.get("Content-Type") || "no type";
      const wrongType =
        `The site's host sends .mjs files as ${type}, so the game cannot start. ` +
        "Its owner must have them sent as text/javascript.";
      const isWrong = response.ok && !/(java|ecma)script/i.test(type);
      return response.text().then(() => (isWrong ? wrongType : unfetched));
    })
    .catch(() => unfetched);
}

if (location.hash.length > 2) marks.add("linked");
if (!("noModule" in HTMLScriptElement.prototype)) giveUp(TOO_OLD);
addEventListener(
  "error",
  ({ target, error }) => {
    if (error instanceof SyntaxError) giveUp(TOO_OLD);
    if (target instanceof HTMLScriptElement && target.id === "main-script") {
      cause(target).then(giveUp);
    }
  },
  true,
);
