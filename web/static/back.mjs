// Makes the browser's Back close an open sheet, where it would otherwise leave the page.

const isSheets = () => history.state === "sheet";
let before = { wasSheets: isSheets(), address: location.href };

/** A sheet that is closed by a tap leaves its step behind, for the next one to use. */
export function markSheet() {
  if (!isSheets()) history.pushState("sheet", "");
  before = { wasSheets: true, address: location.href };
}

/** @param {() => boolean} close It says whether there was a sheet to close. */
export function onBack(close) {
  addEventListener("popstate", () => {
    const hasLeftStep = before.wasSheets && !isSheets() && before.address === location.href;
    before = { wasSheets: isSheets(), address: location.href };
    if (hasLeftStep && !close()) history.back();
  });
}
