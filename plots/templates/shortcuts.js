// A key presses the button or link that names it. A key that is held down answers only once.
"use strict";

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  // On a layout with no Latin letters, such as Russian, the place of the key counts.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  controls.find((control) => control.getAttribute("aria-keyshortcuts") === letter)?.click();
});
