// Going back from a case leads to the link that opened it, and not to the top of the report.
"use strict";

const leftFrom = new Map();

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link?.matches(".back") && leftFrom.size) {
    event.preventDefault();
    history.back();
  } else if (link) leftFrom.set(location.hash, link);
});

addEventListener("hashchange", () => {
  const link = leftFrom.get(location.hash);
  leftFrom.delete(location.hash);
  // The browser first restores a position of its own.
  setTimeout(() => {
    link?.focus();
    link?.scrollIntoView({ block: "center" });
  });
});
