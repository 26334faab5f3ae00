// Without this, "Back" leads to the top of the report, and not to where the reader was.
"use strict";

let hasMoved = false;
addEventListener("hashchange", () => (hasMoved = true));
for (const back of document.querySelectorAll("a.back")) {
  back.addEventListener("click", (event) => {
    if (!hasMoved) return;
    event.preventDefault();
    history.back();
  });
}
