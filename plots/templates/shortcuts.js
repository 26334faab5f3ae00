// A key presses the button or link that names it. A key that is held down answers only once.
"use strict";

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  controls.find((control) => control.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
});
