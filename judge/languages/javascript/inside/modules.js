// An ES module's text, rewritten as the body of a function so that no line's number changes. Node's
// own loader can neither run a module in a new context nor tell the line of a syntax error in one.
"use strict";

const IMPORT = /(?<=^|;)([ \t]*)import(?![\w$])\s*(?:([\w$\s{},*]+?)\s*from\s*)?(['"][^'"\n]+['"])/gm;

// With `awaits`, the function is async, and so may those of the files that it imports be.
function asFunctionBody(text, awaits) {
  return text
    .replace(/^#!/, "//")
    .replace(/^export\s+(default\s+)?(?=(async\s+)?function|class|const|let|var)/gm, blank)
    .replace(/^export\s+(default\s+[\w$]+|\{[\w$\s,]*\})\s*;?$/gm, blank)
    .replace(/(?<![\w$.])import\.meta\b/g, "__judge.meta")
    .replace(/(?<![\w$.])import\((?=\s*['"`])/g, "__judge.import(")
    .replace(IMPORT, (_, indent, names, module) => {
      const loaded = awaits ? `(await __judge.import(${module})).default` : `__judge.require(${module})`;
      if (!names) return `${indent};${loaded}`;
      const targets = names.replace(/\*\s*as\s+/, "").replace(/\s+as\s+/g, ": ");
      const parts = targets.match(/\{[^}]*\}|[\w$]+/g);
      return `${indent}const ${parts.map((part) => `${part} = ${loaded}`).join(", ")}`;
    });
}

// What `asFunctionBody` took away, as a last statement.
function exportsOf(text) {
  if (!/^export\s/m.test(text)) return "";
  const declared = /^export\s+(default\s+)?(?:(?:async\s+)?function[\s*]+|(?:class|const|let|var)\s+|(?=[\w$]+;?\s*$))([\w$]+)/gm;
  const named = [];
  let whole = "module.exports";
  for (const [, isDefault, name] of text.matchAll(declared)) {
    if (isDefault) whole = name;
    else named.push(name);
  }
  for (const [, list] of text.matchAll(/^export\s+\{([\w$\s,]*)\}\s*;?$/gm)) {
    named.push(...list.split(",").map((each) => each.trim().split(/\s+as\s+/).reverse().join(": ")));
  }
  if (!named.length) return `module.exports = ${whole}`;
  return `module.exports = Object.assign(${whole}, {${named.filter(Boolean)}})`;
}

// Whether it has `await` outside any function. A plain function would refuse most such uses, and
// would take `await (…)` for a call; a class's static block refuses them all.
function hasTopLevelAwait(text) {
  const compiles = (head, tail) => {
    try {
      return Boolean(new Function(`${head}${asFunctionBody(text, false)}\n${tail}`));
    } catch {
      return false;
    }
  };
  if (!/\bawait\b/.test(text) || !compiles("async function _() {", "}")) return false;
  return !compiles("", "") || (/\bawait\s*[(\[]/.test(text) && !compiles("class _ { static {", "} }"));
}

function hasImports(text) {
  return text.search(IMPORT) >= 0;
}

function isStrict(text) {
  return /^\s*(['"])use strict\1/.test(text.replace(/^#!.*|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, ""));
}

function blank(text) {
  return text.replace(/[^\n]/g, " ");
}

module.exports = { asFunctionBody, exportsOf, hasImports, hasTopLevelAwait, isStrict };
