// A solution's top level, where a statement that fails must not cost the function its marks.
// Node's parser is the only one at hand, so a statement ends where both sides parse by themselves.
"use strict";

const MOST_TRIED = 120;
const CATCH = "} catch (error) { __judge.skipped(error); } ";

// The body, rewritten to go further past the statement at that place, with no line's number changed.
// Null if the statement is not found, or nothing follows it.
function skipping(body, line, column) {
  const at = body.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  const ends = [0, ...[...body.matchAll(/[;\n]/g)].map(({ index }) => index + 1), body.length];
  const isBetween = (end) => isWhole(body.slice(0, end)) && parses(body.slice(end));
  const from = ends.filter((end) => end <= at).reverse().slice(0, MOST_TRIED).find(isBetween);
  const to = ends.filter((end) => end > at).slice(0, MOST_TRIED).find(isBetween);
  if (from === undefined || to === undefined) return null;
  const [before, statement, after] = [body.slice(0, from), body.slice(from, to), body.slice(to)];
  const parted = declaredApart(statement);
  if (parted) return before + parted + after;
  if (!after.trim() || statement.includes(CATCH)) return null;
  return `${before};try { ${statement}${CATCH}${after}`;
}

// `const a = 1, b = 2` as a statement for each, since a `try` would hide them all.
function declaredApart(statement) {
  const [, keyword] = statement.match(/^\s*(const|let|var)\b/) ?? [];
  if (!keyword) return null;
  for (const { index } of [...statement.matchAll(/,/g)].slice(0, MOST_TRIED)) {
    const [first, rest] = [statement.slice(0, index), `${keyword} ${statement.slice(index + 1)}`];
    if (isWhole(first) && parses(rest)) return `${first};${declaredApart(rest) ?? rest}`;
  }
  return null;
}

// Whether it is whole statements, and does not end within a comment.
function isWhole(text) {
  return parses(text) && !parses(`${text}@`);
}

function parses(text) {
  try {
    return Boolean(new Function(`return async function () {${text}\n}`));
  } catch {
    return false;
  }
}

module.exports = { isWhole, skipping };
