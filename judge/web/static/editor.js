// A textarea with see-through text, over a layer that shows the same text in colour.
"use strict";
{
  const form = document.getElementById("solution");
  const { code, language, file } = form.elements;
  const layer = form.querySelector(".editor pre");
  const outcome = document.getElementById("outcome");
  const INDENT = "    ";
  const draftKey = () => memory.own("draft", form.dataset.problem, language.value);
  const starter = () => language.selectedOptions[0]?.dataset.starter ?? "";
  const element = (tag, className, textContent) =>
    Object.assign(document.createElement(tag), { className, textContent });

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

  function load() {
    code.value = memory.get(draftKey()) ?? starter();
    paint();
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
  code.addEventListener("input", () => {
    paint();
    memory.set(draftKey(), code.value);
  });
  language.addEventListener("change", () => {
    memory.set(memory.own("language"), language.value);
    load();
  });
  document.getElementById("restart").addEventListener("click", () => {
    if (confirm("Replace your code with the starter code?")) type(starter(), 0, code.value.length);
  });

  function complain(text) {
    outcome.replaceChildren(element("p", "error", text));
  }

  function decode(bytes) {
    const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
    try {
      return new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
    } catch {
      return new TextDecoder("windows-1252").decode(bytes);
    }
  }

  file.addEventListener("change", async () => {
    const [chosen] = file.files;
    if (!chosen) return;
    const fits = chosen.size <= form.dataset.limit;
    const text = fits ? decode(new Uint8Array(await chosen.arrayBuffer())) : "";
    file.value = "";
    if (!fits) return complain(`${chosen.name} is larger than the limit of ${form.dataset.limit / 1024} KiB.`);
    if (text.includes("\0")) return complain(`${chosen.name} is not text. Choose the source file.`);
    const ending = chosen.name.slice(chosen.name.lastIndexOf(".")).toLowerCase();
    const match = [...language.options].find((each) => each.dataset.endings.split(" ").includes(ending));
    if (match) language.value = match.value;
    memory.set(memory.own("language"), language.value);
    type(text.replace(/\r\n?/g, "\n"), 0, code.value.length);
    code.setSelectionRange(0, 0);
    code.scrollTo(0, 0);
    outcome.replaceChildren(element("p", "soft", `${chosen.name} is in the editor. Run it, or submit it.`));
  });

  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const body = new FormData(form);
    body.set("action", event.submitter.value);
    outcome.replaceChildren(element("p", "soft", event.submitter.value === "submit" ? "Sending…" : "Running…"));
    try {
      const response = await fetch(location.pathname, { method: "POST", body, headers: { "X-Live": "outcome" } });
      const text = await response.text();
      if (response.headers.get("content-type")?.startsWith("text/html")) outcome.innerHTML = text;
      else complain(`${text.charAt(0).toUpperCase()}${text.slice(1)}.`);
    } catch {
      complain("The server did not answer. Look at your submissions before you send this again.");
    }
    outcome.scrollIntoView({ block: "nearest" });
    // A double click must not cost a second penalty.
    setTimeout(() => { sending = false; }, event.submitter.value === "submit" ? 600 : 0);
  });

  if ("posted" in form.dataset) {
    paint();
  } else {
    const usual = memory.get(memory.own("language"));
    if ([...language.options].some((each) => each.value === usual)) language.value = usual;
    load();
  }
}
