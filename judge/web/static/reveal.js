// Plays the steps that the server has worked out, forwards and back.
"use strict";
{
  const body = document.getElementById("rows");
  const steps = [...document.getElementById("steps").children];
  const said = document.getElementById("said");
  const { version } = document.getElementById("results").dataset;
  const labels = document.querySelectorAll("th.problem");
  const opening = said.textContent;
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const rows = new Map([...body.rows].map((row) => [row.dataset.team, row]));
  const settles = (step) => !("column" in step.dataset);
  const cellOf = (row, step) => row.cells[row.cells.length - labels.length + Number(step.dataset.column)];
  const undoing = [];

  function put(row, place) {
    rows.get(row.dataset.team).remove();
    rows.set(row.dataset.team, row);
    body.insertBefore(row, body.rows[place] ?? null);
  }

  function take(step) {
    const old = rows.get(step.dataset.team);
    const from = old.sectionRowIndex;
    if (settles(step)) {
      old.classList.add("settled");
      undoing.push(() => old.classList.remove("settled"));
    } else {
      put(step.content.firstElementChild.cloneNode(true), Number(step.dataset.place));
      undoing.push(() => put(old, from));
    }
  }

  function next() {
    const step = steps[undoing.length];
    if (!step) return;
    const moving = !(calm || settles(step));
    const tops = new Map(moving ? [...rows].map(([team, row]) => [team, row.offsetTop]) : []);
    take(step);
    for (const [team, top] of tops) {
      const shift = top - rows.get(team).offsetTop;
      const timing = { duration: 700, delay: 500, fill: "backwards", easing: "ease-in-out" };
      if (shift) rows.get(team).animate({ transform: [`translateY(${shift}px)`, "none"] }, timing);
    }
    if (moving) cellOf(rows.get(step.dataset.team), step).animate({ transform: ["scale(1.4)", "none"] }, 500);
    show();
  }

  function back() {
    undoing.pop()?.();
    show();
  }

  function words(step, row) {
    const name = row.cells[1].textContent;
    if (settles(step)) {
      const tied = [row.previousElementSibling, row.nextElementSibling].some((each) => each?.dataset.merit === row.dataset.merit);
      return `${name} finishes in place ${row.cells[0].textContent}${tied ? ", tied" : ""}.`;
    }
    const result = cellOf(row, step).querySelector("[aria-label]")?.getAttribute("aria-label") ?? "failed";
    return `${name}, problem ${labels[step.dataset.column].textContent}: ${result}.`;
  }

  function show(behavior = calm ? "auto" : "smooth") {
    const step = steps[undoing.length - 1];
    const lit = step && rows.get(step.dataset.team);
    let rank = 0;
    let above = null;
    [...body.rows].forEach((each, place) => {
      if (each.dataset.merit !== above) rank = place + 1;
      above = each.dataset.merit;
      each.cells[0].textContent = rank;
      each.classList.toggle("spotlit", each === lit);
    });
    said.textContent = step ? words(step, lit) : opening;
    const upcoming = steps[undoing.length];
    (upcoming ? rows.get(upcoming.dataset.team) : lit)?.scrollIntoView({ block: "center", behavior });
    // In the address, so that a reload carries on, and opening the page anew gives nothing away.
    const place = { step: undoing.length, settled: body.querySelectorAll(".settled").length, version };
    try { history.replaceState(null, "", `#${new URLSearchParams(place)}`); } catch { /* Too often. */ }
  }

  // If the results have changed meanwhile, so have the steps: then go by the teams that were settled.
  function resume() {
    const place = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    let settled = 0;
    for (const step of steps) {
      if (!(place.version === version ? undoing.length < place.step : settled < place.settled)) break;
      take(step);
      settled += settles(step);
    }
    show("auto");
  }

  document.getElementById("next").addEventListener("click", next);
  document.getElementById("back").addEventListener("click", back);
  // Space goes forwards whichever button was last clicked, and presses none.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    const act = { " ": next, ArrowRight: next, PageDown: next, ArrowLeft: back, PageUp: back }[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
  history.scrollRestoration = "manual";
  resume();
}
