// Opening a file in the editor, and sending what is there.
"use strict";
{
  const form = document.getElementById("solution");
  const { language, file, once } = form.elements;
  const [sent, ran] = ["sent", "ran"].map((id) => document.getElementById(id));

  function say(place, kind, text) {
    place.replaceChildren(element("p", kind, text));
    place.scrollIntoView({ block: "nearest" });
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
    if (!fits) return say(ran, "error", `${chosen.name} is larger than the limit of ${form.dataset.limit / 1024} KiB.`);
    if (text.includes("\0")) return say(ran, "error", `${chosen.name} is not text. Choose the source file.`);
    const ending = chosen.name.slice(chosen.name.lastIndexOf(".")).toLowerCase();
    const match = [...language.options].find((each) => each.dataset.endings.split(" ").includes(ending));
    drafts.replace(match?.value, text.replace(/\r\n?/g, "\n"));
    say(ran, "soft", `${chosen.name} is in the editor. Run it, or submit it.`);
  });

  // Gives a function that shows the answer in a place.
  async function post(body, unanswered) {
    try {
      const response = await fetch(location.pathname, { method: "POST", body, headers: { "X-Live": "outcome" } });
      const text = await response.text();
      if (response.redirected) return (place) => say(place, "saved", "This is already among your submissions.");
      if (!response.headers.get("content-type")?.startsWith("text/html")) {
        return (place) => say(place, "error", `${text.charAt(0).toUpperCase()}${text.slice(1)}.`);
      }
      return (place) => {
        place.innerHTML = text;
        showVerdicts();
        place.scrollIntoView({ block: "nearest" });
      };
    } catch {
      return (place) => say(place, "error", unanswered);
    }
  }

  // The server runs one try at a time for a team, and only the last one asked for is of interest.
  let runs = Promise.resolve();
  let wanted = null;

  function run(body) {
    wanted = body;
    say(ran, "soft", "Running…");
    runs = runs.then(async () => {
      const show = wanted === body && await post(body, "The server did not answer. Run it again.");
      if (wanted === body) show(ran);
    });
  }

  let submitted = null;

  async function submit(body) {
    wanted = null;
    ran.replaceChildren();
    // The server takes the same code with the same key once. After other code, it is meant anew.
    const solution = JSON.stringify([...body].filter(([name]) => name !== "once"));
    if (submitted !== null && submitted !== solution) once.value += "+";
    submitted = solution;
    body.set("once", once.value);
    say(sent, "soft", "Sending…");
    const show = await post(body, "The server did not answer. Submit it again: the same code counts once.");
    if (submitted === solution) show(sent);
  }

  function showVerdicts() {
    for (const place of document.querySelectorAll("[data-result-of]")) {
      const result = document.querySelector(`#recent [data-submission="${place.dataset.resultOf}"] .result a`);
      if (result && place.innerHTML !== result.innerHTML) place.innerHTML = result.innerHTML;
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const body = new FormData(form);
    body.set("action", event.submitter.value);
    if (event.submitter.value !== "input") body.delete("input");
    (event.submitter.value === "submit" ? submit : run)(body);
  });
  document.addEventListener("refreshed", showVerdicts);
}
