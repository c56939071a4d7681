// A scene between battles: how it is set, and how it passes on.

import { complain } from "../dialogs.js";
import { h, picture } from "../dom.js";
import { request } from "../link.js";

/** @import { MatchScreen } from "./screen.js" */

/** What stands in place of a board: the picture of the choice or else of the scenario, and its name. @param {MatchScreen} screen */
export function drawSetting({ library, state }) {
  const { id, name, description } = library.book.scenario;
  return [
    picture(library.art(state.view.choice?.art) ?? library.art(id), "backdrop"),
    h("div", "scene-title", h("h2", {}, name), description && h("p", {}, description)),
  ];
}

/** Whether an interlude is over, and a chapter follows in place of a result. @param {MatchScreen} screen */
export const isPassingOn = ({ library, state }) => library.book.interlude && !!state.outcome?.next;

export const nextChapter = () => request({ op: "next_chapter" }).catch(complain);
