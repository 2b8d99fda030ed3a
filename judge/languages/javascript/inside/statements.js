// A solution's top level, where a statement that fails must not cost the function its marks.
// Node's parser is the only one at hand, so a statement is the fewest lines that parse by themselves.
"use strict";

const LONGEST_STATEMENT = 60;

// The range of lines of the statement at that line; null if none is found, or nothing follows it.
function statementAt(body, line) {
  const lines = body.split("\n");
  const text = (from, to) => lines.slice(from, to).join("\n");
  for (let from = line - 1; from >= Math.max(0, line - LONGEST_STATEMENT); from--) {
    if (!parses(text(0, from))) continue;
    for (let to = line; to <= Math.min(lines.length, from + LONGEST_STATEMENT); to++) {
      if (!parses(text(from, to)) || !parses(text(to))) continue;
      return text(to).trim() && !isSeveral(text(from, to)) ? [from, to] : null;
    }
  }
  return null;
}

// The body with each of those statements in a `try`, and no line's number changed.
function skipping(body, statements) {
  const lines = body.split("\n");
  for (const [from] of statements) lines[from] = `;try { ${lines[from]}`;
  // A statement may end in a comment, so its `catch` goes at the start of the next line.
  for (const [, to] of statements) lines[to] = `} catch (error) { __judge.skipped(error); } ${lines[to]}`;
  return lines.join("\n");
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

module.exports = { skipping, statementAt };
