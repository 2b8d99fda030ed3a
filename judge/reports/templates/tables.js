// Sorts any table.sortable by the heading that is clicked. Blank cells stay at the bottom.
const order = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

for (const button of document.querySelectorAll("table.sortable th button")) {
  button.addEventListener("click", () => {
    const heading = button.closest("th");
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const isNumber = heading.classList.contains("number");
    const keyed = Array.from(body.rows, (row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, key: cell.dataset.sort ?? cell.textContent.trim() };
    });
    keyed.sort((a, b) => {
      if (!a.key || !b.key) return !a.key - !b.key;
      return sign * (isNumber ? a.key - b.key : order.compare(a.key, b.key));
    });
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.replaceChildren(...keyed.map(({ row }) => row));
  });
}

// Shows only what holds every word that is typed, whatever its case and accents.
const bare = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const search = document.querySelector("#search");
const items = Array.from(document.querySelectorAll("[data-found]"), (item) => {
  const parts = item.matches("tr") ? item.cells : item.querySelectorAll(":scope > :is(h3, p, summary)");
  const ids = Array.from(item.querySelectorAll("[data-id]"), (link) => link.dataset.id);
  const verdicts = Array.from(item.querySelectorAll(".verdict"), (mark) => mark.textContent);
  const text = [...Array.from(parts, (part) => part.textContent), ...ids].join(" ");
  return { item, text: bare(text), verdicts };
});

function filter() {
  const words = search.value.split(/\s+/).filter(Boolean);
  // In capitals, `CE` is a verdict, and not the end of Alice.
  const has = ({ text, verdicts }, word) =>
    /^(AC|WA|[TMO]LE|RTE|[CJ]E)$/.test(word) ? verdicts.includes(word) : text.includes(bare(word));
  for (const each of items) each.item.hidden = !words.every((word) => has(each, word));
  for (const part of document.querySelectorAll("[data-overview]")) part.hidden = words.length > 0;
  for (const part of document.querySelectorAll("section:not([data-overview]), .more")) {
    part.hidden = words.length > 0 && !part.querySelector("[data-found]:not([hidden])");
    if (part.matches(".more")) part.open = words.length > 0;
  }
  const rows = document.querySelectorAll("#students tbody tr");
  const shown = Array.from(rows).filter((row) => !row.hidden).length;
  document.querySelector("#found").textContent = words.length ? `${shown} of ${rows.length} students.` : "";
}

search?.addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
});

// Paper has no way to open what is folded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = Array.from(document.querySelectorAll(".more:not([open])"));
  for (const part of folded) part.open = true;
});
addEventListener("afterprint", () => folded.forEach((part) => (part.open = false)));
