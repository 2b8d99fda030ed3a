// Shows the scoreboard a screenful at a time, round and round.
"use strict";
{
  const SECONDS = 8;
  let screen = 0;
  let screens = [];

  function lay() {
    const rows = [...document.getElementById("rows").rows];
    rows.forEach((row) => { row.hidden = false; });
    fitBoard();
    const top = document.getElementById("rows").getBoundingClientRect().top + scrollY;
    const room = innerHeight - top - 12;
    let used = Infinity;
    screens = [];
    for (const row of rows) {
      const height = row.getBoundingClientRect().height;
      if (used + height > room) [used, screens] = [0, [...screens, []]];
      used += height;
      screens.at(-1).push(row);
    }
    const shown = screens[Math.min(screen, screens.length - 1)] ?? [];
    rows.forEach((row) => { row.hidden = !shown.includes(row); });
    const note = document.getElementById("showing");
    const first = Number(note.dataset.above) + rows.indexOf(shown[0]) + 1;
    const whole = shown.length === Number(note.dataset.teams);
    note.textContent = whole ? "" : `Teams ${first}–${first + shown.length - 1} of ${note.dataset.teams}`;
  }

  async function turn() {
    const { page, pages } = document.getElementById("showing").dataset;
    screen = screen + 1 < screens.length ? screen + 1 : 0;
    if (screen === 0 && pages > 1) {
      // Not by a link: if the server is away, what is on the screen stays there.
      const next = new URL(location);
      next.searchParams.set("page", (page % pages) + 1);
      history.replaceState(null, "", next);
      await live.refresh("board");
    }
    lay();
  }

  document.addEventListener("refreshed", lay);
  addEventListener("resize", lay);
  setInterval(turn, 1000 * SECONDS);
  lay();
}
