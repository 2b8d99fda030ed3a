// Runs before the page is drawn, so that it never flashes in the wrong colours.
"use strict";

// Storage may be switched off or full, and the pages must work without it.
const memory = {
  get(key) {
    try { return localStorage.getItem(key); } catch { return null; }
  },
  set(key, value) {
    try { localStorage.setItem(key, value); } catch { /* It is only a convenience. */ }
  },
  own: (...parts) => [document.body.dataset.contest, document.body.dataset.user, ...parts].join("/"),
};

{
  const root = document.documentElement;
  root.classList.add("scripts");
  if (memory.get("theme")) root.dataset.theme = memory.get("theme");
  document.addEventListener("click", (event) => {
    if (event.target.id !== "theme") return;
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
    memory.set("theme", root.dataset.theme);
  });
}
