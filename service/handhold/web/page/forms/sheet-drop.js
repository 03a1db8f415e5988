/** A place to drop character sheets, which is also a file chooser for the keyboard. */

import { h } from "../core/dom.js";
import { inWords } from "../core/errors.js";
import { clearNotice, notice } from "../core/notice.js";
import { GAMES } from "../core/words.js";

/** @param {(file: File) => Promise<unknown>} take */
export function sheetDrop(take) {
  const chooser = h("input", { type: "file", multiple: true, class: "unseen" });
  const hint = h("small", {}, "GCS, GCA, Foundry or Kettlewright");
  const zone = h("label", { class: "drop" }, chooser, h("strong", {}, "Drop a sheet here, or choose one"), hint);

  /** @param {FileList | null | undefined} files */
  async function takeAll(files) {
    clearNotice();
    const faults = [];
    for (const file of [...(files ?? [])]) {
      try {
        await take(file);
      } catch (error) {
        faults.push(`${file.name}: ${inWords(error)}`);
      }
    }
    if (faults.length) notice(faults.join(" "));
    chooser.value = "";
  }

  chooser.addEventListener("change", () => takeAll(chooser.files));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    takeAll(event.dataTransfer?.files);
  });
  return zone;
}

/** What the service had to guess. @param {{ name: string | null, notes: { text: string }[] }} sheet */
export function sheetNotes({ name, notes }) {
  const guesses = notes.map((note) => h("li", {}, note.text));
  return h("div", { class: "note" }, h("strong", {}, `Read ${name ?? "the sheet"}.`), h("ul", {}, guesses));
}

/** @param {{ name: string | null }} sheet @param {System} wanted */
export function otherGame({ name }, wanted) {
  return `${name ?? "That"} is a ${GAMES[wanted === "cp" ? "tgs" : "cp"]} character, and this is for ${GAMES[wanted]}.`;
}
