// Links that open a file of a mod in the host's own editor.

import { h } from "./dom.js";
import { settings } from "./settings.js";

/** @typedef {{ name: string, address: (path: string, line?: number) => string }} Editor */

/** @param {string} path */
const inUrl = (path) =>
  path
    .replaceAll("\\", "/")
    .replace(/^\/?/, "/")
    .replace(/[^/:]+/g, encodeURIComponent);

/** @param {string} name @param {string} scheme @returns {Editor} */
const byPath = (name, scheme) => ({
  name,
  address: (path, line) => `${scheme}://file${inUrl(path)}${line ? `:${line}` : ""}`,
});

/** @param {string} name @param {string} start @returns {Editor} */
const byQuery = (name, start) => ({ name, address: (path, line = 1) => `${start}${inUrl(path)}&line=${line}` });

/** @type {Record<string, Editor>} */
export const EDITORS = {
  vscode: byPath("VS Code", "vscode"),
  vscodium: byPath("VSCodium", "vscodium"),
  cursor: byPath("Cursor", "cursor"),
  zed: byPath("Zed", "zed"),
  idea: byQuery("IntelliJ IDEA", "idea://open?file="),
  sublime: byQuery("Sublime Text", "subl://open?url=file://"),
};

/** Those of the match in play. A guest is told of none. @type {SourceFolder[]} */
let folders = [];

/** @param {SourceFolder[]} known */
export function setFolders(known) {
  folders = known.toSorted((a, b) => b.label.length - a.label.length);
}

/** @param {string} file */
const folderOf = (file) => folders.find(({ label }) => file === label || file.startsWith(`${label}/`));

/** Where a file is on the host's disk, if it is. @param {string} file As the server names it. */
export function pathOf(file) {
  const folder = folderOf(file);
  return folder && folder.path + file.slice(folder.label.length);
}

/** A file's name from its mod's folder on. @param {string} file */
export function shortName(file) {
  const label = folderOf(file)?.label ?? "";
  return file.slice(Math.max(label.lastIndexOf("/"), label.lastIndexOf("\\")) + 1);
}

/** A file's name, which opens it if it is on disk. @param {string} file @param {number | null} [line] */
export function fileLink(file, line) {
  const [path, text] = [pathOf(file), shortName(file) + (line ? `:${line}` : "")];
  if (!path) return h("span", "file", text);
  const address = () => (EDITORS[settings.editor] ?? EDITORS.vscode).address(path, line ?? undefined);
  // Another editor may have been chosen since this was drawn.
  const onclick = (/** @type {Event} */ { currentTarget }) => Object.assign(currentTarget ?? {}, { href: address() });
  return h("a", { class: "file", href: address(), title: path, onclick }, text);
}
