// Times in the reader's own zone, feedback brought into view, and files dropped on the page.
"use strict";
{
  const parts = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };

  function localise() {
    for (const time of document.querySelectorAll("time[datetime]")) {
      const moment = new Date(time.dateTime);
      const exact = "seconds" in time.dataset;
      const year = exact || moment.getFullYear() !== new Date().getFullYear() ? "numeric" : undefined;
      time.textContent = moment.toLocaleString([], { ...parts, year, second: exact ? "2-digit" : undefined });
    }
  }
  localise();
  document.addEventListener("refreshed", localise);

  // What is said of a hand-in lies below the editor, where it would go unseen.
  const recent = document.getElementById("recent");
  let said = recent?.textContent;
  document.addEventListener("refreshed", () => {
    const isNews = recent && said !== (said = recent.textContent);
    const isAwaited = document.querySelector("#sent .saved") && !document.activeElement.matches("textarea");
    if (isNews && isAwaited) recent.scrollIntoView({ block: "nearest", behavior: "smooth" });
  });

  // Anywhere on the page, or a near miss would open the file in place of it.
  const zone = document.getElementById("drop");
  for (const kind of zone ? ["dragover", "dragleave", "drop"] : []) {
    document.addEventListener(kind, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", kind === "dragover");
      if (kind !== "drop") return;
      const input = zone.elements.file;
      const hasFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
      zone.querySelector(".error")?.remove();
      if (hasFolder) return zone.append(element("p", "error", "Zip the folder, or drop the files that are in it."));
      input.files = event.dataTransfer.files;
      zone.querySelector("button").focus();
    });
  }
}
