// A solution's top level, where a statement that fails must not cost the function its marks.
// Node's parser is the only one at hand, so a statement is the fewest lines that parse by themselves.
"use strict";

const LONGEST_STATEMENT = 60;

// The body with the statement at that line in a `try`; null if none is found, or nothing follows it.
function skipping(body, line) {
  const lines = body.split("\n");
  const text = (from, to) => lines.slice(from, to).join("\n");
  for (let from = line - 1; from >= Math.max(0, line - LONGEST_STATEMENT); from--) {
    if (!parses(text(0, from))) continue;
    for (let to = line; to <= Math.min(lines.length, from + LONGEST_STATEMENT); to++) {
      if (!parses(text(from, to)) || !parses(text(to))) continue;
      if (!text(to).trim() || isSeveral(text(from, to))) return null;
      // The statement may end in a comment, so the `catch` goes at the start of the next line.
      lines[from] = `;try { ${lines[from]}`;
      lines[to] = `} catch (error) { __judge.skipped(error); } ${lines[to]}`;
      return lines.join("\n");
    }
  }
  return null;
}

// Statements that share a line. A `try` would hide what the earlier ones declare.
function isSeveral(text) {
  const ends = [...text.matchAll(/;(?=[ \t]*[^\s/])/g)].slice(0, LONGEST_STATEMENT);
  return ends.some(({ index }) => parses(text.slice(0, index)) && parses(text.slice(index)));
}

function parses(text) {
  try {
    return Boolean(new Function(`return async function () {${text}\n}`));
  } catch {
    return false;
  }
}

module.exports = { skipping };
