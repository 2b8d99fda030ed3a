// Opening files in the editor, and sending what is there.
"use strict";
{
  const form = document.getElementById("solution");
  const { file, once } = form.elements;
  const [sent, ran] = ["sent", "ran"].map((id) => document.getElementById(id));

  function say(place, kind, text) {
    place.replaceChildren(element("p", kind, text));
    place.scrollIntoView({ block: "nearest" });
  }

  // The server picks the solution from among the files, as it would if they were submitted.
  file.addEventListener("change", async () => {
    if (!file.files.length) return;
    const body = new FormData(form);
    const names = [...file.files].map((each) => each.name).join(", ");
    const several = file.files.length > 1;
    body.set("action", "open");
    for (const unused of ["code", "beside", "input"]) body.delete(unused);
    wanted = null;
    say(ran, "soft", "Opening…");
    const show = await post(body, "The server did not answer. Open it again.", (opened) => {
      drafts.replace(opened.language, opened.text, opened.beside);
      say(ran, "soft", `${names} ${several ? "are" : "is"} in the editor. Run it, or submit it.`);
    });
    file.value = "";
    show(ran);
  });

  // Gives a function that shows the answer in a place.
  async function post(body, unanswered, withData) {
    try {
      const response = await fetch(location.pathname, { method: "POST", body, headers: { "X-Live": "outcome" } });
      const text = await response.text();
      if (response.redirected) return (place) => say(place, "saved", "This is already among your submissions.");
      const kind = response.headers.get("content-type") ?? "";
      if (kind.startsWith("application/json")) return () => withData(JSON.parse(text));
      if (!kind.startsWith("text/html")) return (place) => say(place, "error", text);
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
    if (!file.files.length) body.delete("file");
    (event.submitter.value === "submit" ? submit : run)(body);
  });
  document.addEventListener("refreshed", showVerdicts);
}
