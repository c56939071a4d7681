// The dialog of installed mods, and of the versions that they have replaced.

import { closeDialog, complain, confirmed, openDialog } from "./dialogs.js";
import { h, iconButton } from "./dom.js";
import { request } from "./link.js";
import { t } from "./text.js";

/** @param {InstalledMod[]} mods @param {() => Promise<InstalledMod[]>} refresh Reads them again. */
export function showInstalled(mods, refresh) {
  if (mods.length === 0) return closeDialog("installed");
  /** @param {InstalledMod} mod */
  const remove = async ({ key, name, version }) => {
    const title = t("installed.sure", { name: `${name} ${version}` });
    if (!(await confirmed(title, t("installed.needed"), t("installed.remove")))) return;
    await request({ op: "remove_mod", key }).catch(complain);
    showInstalled(await refresh(), refresh);
  };
  /** @param {InstalledMod} mod */
  const row = (mod) =>
    h(
      "div",
      "save-row",
      h(
        "span",
        "grow",
        h("strong", {}, mod.name),
        ` ${mod.version}`,
        mod.replaced && h("p", "muted", t("installed.replaced")),
      ),
      iconButton("delete", t("installed.remove"), () => remove(mod)),
    );
  openDialog("installed", t("installed"), mods.map(row), h("p", "muted", t("installed.update")));
}
