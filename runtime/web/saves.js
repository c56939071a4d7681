// The lobby's list of saves: searching, opening, renaming and deleting them, and moving them in and out as files.

import { complain, confirmed, openDialog, problemCard } from "./dialogs.js";
import { fill, h, icon, iconButton, picture } from "./dom.js";
import { request } from "./link.js";
import { locale, t } from "./text.js";

const PAGE = 12;

/** A browser may begin a download some time after the click. */
const DOWNLOAD_MS = 60_000;

/** @param {string} name */
export const load = (name) => request({ op: "load", name }).catch(complain);

/** @param {SaveEntry} save */
async function download({ name }) {
  const text = await request({ op: "download_save", name });
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** What a player calls a save. @param {SaveEntry} save */
const nameOf = (save) => (save.automatic ? t("saves.automatic") : save.name.replace(/\.save$/, ""));

export class Saves {
  heading = h("h3", {});
  /** @type {HTMLInputElement} */
  search = h("input", { role: "searchbox", "data-key": "search", oninput: () => this.fetch(PAGE) });
  rows = h("div", "rows");
  header = h("header", { hidden: true }, this.heading, this.search);
  uploading = h("label", "upload");
  /** @type {HTMLElement} */
  element = h("section", "saves", this.header, this.rows, this.uploading);
  /** The newest match that has more to play. @type {SaveEntry | undefined} */
  latest;
  count = PAGE;

  /**
   * @param {(id: string) => string | undefined} cover A game's picture.
   * @param {() => void} onLatest @param {(files: File[]) => unknown} onFiles
   */
  constructor(cover, onLatest, onFiles) {
    this.onFiles = onFiles;
    this.cover = cover;
    this.onLatest = onLatest;
  }

  async fetch(count = this.count) {
    const search = this.search.value;
    this.count = count;
    /** @type {SaveList | undefined} */
    const list = await request({ op: "saves", search, count }).catch(complain);
    if (!list || search !== this.search.value) return;
    this.draw(list);
    if (search) return;
    this.latest = list.saves.find((save) => save.can_go_on);
    this.onLatest();
  }

  /** @param {SaveList} list */
  draw({ saves, more, problems }) {
    const file = h("input", { type: "file", onchange: (event) => this.onFiles([...event.target.files]) });
    fill(this.uploading, icon("upload"), t("saves.upload"), file);
    this.header.hidden = !this.search.value && saves.length + problems.length === 0;
    this.search.placeholder = t("saves.search");
    this.search.ariaLabel = t("saves.search");
    fill(this.heading, t("saves"));
    fill(
      this.rows,
      problems.map(problemCard),
      saves.map((save) => this.row(save)),
      saves.length === 0 && !!this.search.value && h("p", "muted", t("saves.none")),
      more && h("button", { "data-key": "more", onclick: () => this.fetch(this.count + PAGE) }, t("saves.more")),
    );
  }

  /** @param {SaveEntry} save */
  row(save) {
    const when = new Date(save.time * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
    const addOns = save.mods.map(([, name]) => name).filter((name) => !save.title.startsWith(name));
    const notes = [nameOf(save), t("saves.round", { round: save.round }), ...addOns, save.result];
    return h(
      "div",
      "save-row",
      h(
        "button",
        { class: "save", onclick: () => load(save.name) },
        picture(save.mods.map(([id]) => this.cover(id)).find(Boolean), "thumb"),
        h("span", "grow", h("strong", {}, save.title), h("span", "muted", notes.filter(Boolean).join(" · "))),
        h("time", "muted", when),
      ),
      iconButton("save", t("saves.download"), () => download(save).catch(complain), { "data-key": "download" }),
      iconButton("rename", t("saves.rename"), () => this.rename(save)),
      iconButton("delete", t("saves.delete"), () => this.delete(save)),
    );
  }

  /** @param {SaveEntry} save */
  rename(save) {
    const value = save.automatic ? "" : nameOf(save);
    const name = h("input", { value, required: true, autofocus: true, "aria-label": t("saves.name") });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const done = () => {
        dialog.close();
        this.fetch();
      };
      request({ op: "rename_save", name: save.name, to: name.value }).then(done, complain);
    };
    const form = h("form", { onsubmit }, name, h("footer", {}, h("button", "primary", t("saves.rename"))));
    const dialog = openDialog("confirm", t("saves.name"), form);
  }

  /** @param {SaveEntry} save */
  async delete(save) {
    const title = t("saves.sure", { name: `${save.title} · ${nameOf(save)}` });
    if (!(await confirmed(title, t("saves.final"), t("saves.delete")))) return;
    await request({ op: "delete_save", name: save.name }).catch(complain);
    await this.fetch();
  }
}
