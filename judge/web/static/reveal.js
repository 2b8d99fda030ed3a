// Plays the steps that the server has worked out, forwards and back.
"use strict";
{
  const body = document.getElementById("rows");
  const steps = [...document.getElementById("steps").children];
  const said = document.getElementById("said");
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const rowOf = (team) => [...body.rows].find((row) => row.dataset.team === team);
  const undoing = [];

  function put(row, place) {
    row.remove();
    body.insertBefore(row, body.rows[place] ?? null);
  }

  function next() {
    const step = steps[undoing.length];
    if (!step) return;
    const old = rowOf(step.dataset.team);
    const from = old.sectionRowIndex;
    if (!("column" in step.dataset)) {
      old.classList.add("settled");
      undoing.push(() => old.classList.remove("settled"));
      return show(old, `${old.cells[1].textContent} finishes in place ${old.cells[0].textContent}.`);
    }
    const tops = new Map([...body.rows].map((row) => [row.dataset.team, row.offsetTop]));
    const row = step.content.firstElementChild.cloneNode(true);
    old.remove();
    put(row, Number(step.dataset.place));
    undoing.push(() => { row.remove(); put(old, from); });
    for (const each of calm ? [] : body.rows) {
      const shift = tops.get(each.dataset.team) - each.offsetTop;
      const timing = { duration: 700, delay: 500, fill: "backwards", easing: "ease-in-out" };
      if (shift) each.animate({ transform: [`translateY(${shift}px)`, "none"] }, timing);
    }
    const labels = document.querySelectorAll("th.problem");
    const cell = row.cells[row.cells.length - labels.length + Number(step.dataset.column)];
    if (!calm) cell.animate({ transform: ["scale(1.4)", "none"] }, 500);
    const result = cell.querySelector("[aria-label]")?.getAttribute("aria-label") ?? "failed";
    show(row, `${row.cells[1].textContent}, problem ${labels[step.dataset.column].textContent}: ${result}.`);
  }

  function back() {
    undoing.pop()?.();
    show(null, "");
  }

  function show(row, words) {
    let rank = 0;
    let above = null;
    [...body.rows].forEach((each, place) => {
      if (each.dataset.merit !== above) rank = place + 1;
      above = each.dataset.merit;
      each.cells[0].textContent = rank;
      each.classList.toggle("spotlit", each === row);
    });
    said.textContent = words;
    const upcoming = steps[undoing.length];
    (upcoming ? rowOf(upcoming.dataset.team) : row)?.scrollIntoView({ block: "center", behavior: calm ? "auto" : "smooth" });
  }

  document.getElementById("next").addEventListener("click", next);
  document.getElementById("back").addEventListener("click", back);
  document.addEventListener("keydown", (event) => {
    if (event.key === " " && event.target.closest("button")) return;
    const act = { " ": next, ArrowRight: next, PageDown: next, ArrowLeft: back, PageUp: back }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  });
  show(null, said.textContent);
}
