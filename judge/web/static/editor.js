// A textarea with see-through text, over a layer that shows the same text in colour.
"use strict";

const editor = (() => {
  const form = document.getElementById("solution");
  const { code, language } = form.elements;
  const layer = form.querySelector(".editor pre");
  const INDENT = "    ";

  function paint() {
    const lines = [element("div", "", "")];
    for (const [kind, text] of highlight(code.value, language.value)) {
      text.split("\n").forEach((piece, n) => {
        if (n) lines.push(element("div", "", ""));
        if (piece) lines.at(-1).append(kind ? element("span", kind, piece) : piece);
      });
    }
    const whole = document.createDocumentFragment();
    lines.forEach((line) => whole.append(line));
    layer.replaceChildren(whole);
    follow();
  }

  function follow() {
    layer.style.transform = `translate(${-code.scrollLeft}px, ${-code.scrollTop}px)`;
  }

  // execCommand is the only way to edit that the browser can undo.
  function type(text, start = code.selectionStart, end = code.selectionEnd) {
    code.focus();
    code.setSelectionRange(start, end);
    if (start === end && !text) return;
    if (text.length < 20000 && document.execCommand(text ? "insertText" : "delete", false, text)) return;
    code.setRangeText(text, start, end, "end");
    code.dispatchEvent(new Event("input"));
  }

  const lineStart = (place) => (place ? code.value.lastIndexOf("\n", place - 1) + 1 : 0);
  const beforeCaret = () => code.value.slice(lineStart(code.selectionStart), code.selectionStart);

  function indent(outwards) {
    const { selectionStart: start, selectionEnd: end, value } = code;
    if (start === end && !outwards) return type(INDENT.slice(beforeCaret().length % INDENT.length));
    const first = lineStart(start);
    const last = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
    const old = value.slice(first, last);
    const moved = outwards ? old.replace(/^( {1,4}|\t)/gm, "") : old.replace(/^(?=.)/gm, INDENT);
    if (moved === old) return;
    type(moved, first, last);
    const caret = Math.max(first, start + moved.length - old.length);
    code.setSelectionRange(...(start === end ? [caret, caret] : [first, first + moved.length]));
  }

  let leaving = false;
  code.addEventListener("keydown", (event) => {
    if (event.isComposing || event.key === "Shift") return;
    const mayLeave = leaving;
    leaving = event.key === "Escape";
    const before = beforeCaret();
    const inIndent = code.selectionStart === code.selectionEnd && /^( {4})+$/.test(before);
    const plain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      form.requestSubmit(form.querySelector("[value=examples]"));
    } else if (event.key === "Tab" && plain && !mayLeave) {
      indent(event.shiftKey);
    } else if (event.key === "Enter" && plain) {
      type(`\n${before.match(/^[ \t]*/)[0]}${/[:{([]\s*$/.test(before) ? INDENT : ""}`);
    } else if (inIndent && (event.key === "}" || (event.key === "Backspace" && plain))) {
      type(event.key === "}" ? "}" : "", code.selectionStart - INDENT.length);
    } else {
      return;
    }
    event.preventDefault();
  });
  code.addEventListener("scroll", follow);

  // Chromium keeps its steps for undo when the value is set, and would apply them to the new text.
  let shown = null;
  let previous = code.value;
  let stale = [];
  code.addEventListener("input", ({ inputType }) => {
    if (stale.includes(inputType)) code.value = previous;
    else stale = inputType === "historyUndo" && code.value === shown ? ["historyUndo"] : [];
    previous = code.value;
    paint();
  });

  return {
    // Another text, with no way to undo.
    show(text) {
      if (code.value !== text) {
        code.value = text;
        shown = previous = code.value;
        stale = ["historyUndo", "historyRedo"];
      }
      paint();
    },
    replace(text, { undoable }) {
      if (undoable) type(text, 0, code.value.length);
      else this.show(text);
      code.focus();
      code.setSelectionRange(0, 0);
      code.scrollTo(0, 0);
    },
  };
})();
