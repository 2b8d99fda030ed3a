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
