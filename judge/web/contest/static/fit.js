// Shrinks a projected scoreboard until every problem's column is on the screen.
"use strict";

function fitBoard() {
  const table = document.querySelector(".standings");
  const style = getComputedStyle(table.parentElement);
  const room = table.parentElement.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  table.style.fontSize = "";
  for (let size = parseFloat(getComputedStyle(table).fontSize); table.offsetWidth > room + 1 && size > 6;) {
    table.style.fontSize = `${(size *= 0.96)}px`;
  }
}
