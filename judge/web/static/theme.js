// Runs before the page is drawn, so that it never flashes in the wrong colours.
"use strict";

// Storage may be switched off or full. What it will not take lasts as long as the page does.
const memory = {
  unsaved: new Map(),
  get(key) {
    try { return this.unsaved.get(key) ?? localStorage.getItem(key); } catch { return null; }
  },
  set(key, value) {
    this.unsaved.delete(key);
    try { localStorage.setItem(key, value); } catch { this.unsaved.set(key, String(value)); }
  },
  remove(key) {
    this.unsaved.delete(key);
    try { localStorage.removeItem(key); } catch { /* Then it was never there. */ }
  },
  keys(prefix) {
    const all = new Set(this.unsaved.keys());
    try { Object.keys(localStorage).forEach((key) => all.add(key)); } catch { /* Nor are there others. */ }
    return [...all].filter((key) => key.startsWith(prefix));
  },
  own: (...parts) => [document.body.dataset.site, document.body.dataset.user, ...parts].join("/"),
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

const element = (tag, className, textContent) =>
  Object.assign(document.createElement(tag), { className, textContent });
