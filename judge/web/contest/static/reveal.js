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
  const TURNING = 500;
  let following;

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
    // The row may be far from the last one lit, and its cell must be seen to turn before it moves.
    if (moving) look(rows.get(step.dataset.team), "instant");
    take(step);
    for (const [team, top] of tops) {
      const shift = top - rows.get(team).offsetTop;
      const timing = { duration: 700, delay: TURNING, fill: "backwards", easing: "ease-in-out" };
      if (shift) rows.get(team).animate({ transform: [`translateY(${shift}px)`, "none"] }, timing);
    }
    if (moving) cellOf(rows.get(step.dataset.team), step).animate({ transform: ["scale(1.4)", "none"] }, TURNING);
    show(moving ? TURNING : 0);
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

  // By its place in the table, where it will come to rest, and not by where it is drawn meanwhile.
  function look(row, behavior) {
    const top = row.offsetParent.getBoundingClientRect().top + row.offsetTop;
    const margin = 2 * row.offsetHeight;
    const inView = top > margin && top + margin < document.querySelector("footer").offsetTop;
    scrollTo({ top: inView ? scrollY : scrollY + top - innerHeight / 2, behavior });
  }

  function show(delay = 0, behavior = calm ? "instant" : "smooth") {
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
    fitBoard();
    said.textContent = step ? words(step, lit) : opening;
    const watched = lit ?? rows.get(steps[0]?.dataset.team);
    clearTimeout(following);
    if (watched) following = setTimeout(look, delay, watched, behavior);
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
    show(0, "instant");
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
  addEventListener("resize", () => show());
  history.scrollRestoration = "manual";
  resume();
}
