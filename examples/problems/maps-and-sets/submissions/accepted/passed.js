function passed(scores, absent, least) {
  const names = new Set();
  const tally = new Map();
  for (const [name, score] of scores) {
    if (score < least || absent.has(name)) continue;
    names.add(name);
    tally.set(score, (tally.get(score) ?? 0) + 1);
  }
  return [names, tally];
}
