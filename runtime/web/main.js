// The page: the lobby or a match, whichever the server and the player call for.

import { closeDialog, complain, openDialog, showProblems } from "./dialogs.js";
import { fill, h, icon } from "./dom.js";
import { setFolders } from "./editor.js";
import { connect, isSite, Refusal } from "./link.js";
import { Lobby } from "./lobby.js";
import { MatchScreen } from "./match/screen.js";
import { settings } from "./settings.js";
import { capitalised, hasWords, setWords, t } from "./text.js";

/** @import { Workshop } from "./workshop/workshop.js" */

const root = h("div", "root");
const offline = h("div", { class: "offline", role: "status", hidden: true });
const trouble = h("div", { class: "offline trouble", role: "alert", hidden: true });
document.body.append(root, trouble, offline);

/** @type {MatchScreen | undefined} */
let match;
const lobby = new Lobby(showMatch);
/** None until it is first opened. @type {Workshop | undefined} */
let workshop;

/** Nothing else imports the workshop, so a page that never opens it does without its files. @param {MatchScreen} screen */
async function loadWorkshop(screen) {
  const [{ Workshop }, { loadStyle }] = await Promise.all([
    import("./workshop/workshop.js"),
    import("./workshop/style.js"),
  ]);
  await loadStyle();
  workshop ??= new Workshop(match ?? screen, screen.canEdit);
  if (match?.element.isConnected && !workshop.element.isConnected) root.append(workshop.element);
  return workshop;
}

/** @param {Rules} rules */
function openMatch(rules) {
  const screen = new MatchScreen(rules, showLobby, () => loadWorkshop(screen));
  const reopen = async () => {
    const tab = settings.workshop;
    if (tab && screen.canEdit && !workshop?.isOpen) (await screen.workshop()).open(tab);
  };
  screen.news.addEventListener("state", reopen, { once: true });
  workshop?.attach(screen);
  return screen;
}

function showLobby() {
  closeDialog();
  match?.pause(true);
  fill(root, lobby.element);
  lobby.open(match !== undefined);
}

function showMatch() {
  if (!match) return;
  fill(root, match.element, workshop?.element);
  match.pause(false);
}

/** @param {Push} push */
function receive(push) {
  switch (push.type) {
    case "words":
      return setWords(push);
    case "trouble":
      fill(trouble, capitalised(push.text ?? "")).hidden = push.text === null;
      return;
    case "welcome":
      document.querySelector("main.loading")?.remove();
      trouble.hidden = true;
      if (push.playing) return;
      match?.close();
      match = undefined;
      return showLobby();
    case "unopened":
      return complain(new Refusal(push));
    case "denied":
      return showEnd(icon("link"), h("h2", {}, t("denied")), h("p", {}, t("denied.detail")));
    case "problems": {
      const advice = isSite ? "problems.site" : push.problems.length ? "problems.waiting" : "problems.guest";
      const show = () => showProblems(push.problems, t(advice));
      match?.flag(push.broken ? show : null);
      return push.broken ? show() : closeDialog("problems");
    }
    case "rules":
      setFolders(push.folders);
      closeDialog("problems");
      match?.flag(null);
      if (match?.number === push.match) return match.receive(push);
      closeDialog();
      match?.close();
      match = openMatch(push);
      return showMatch();
    case "state":
      return match?.receive(push);
  }
}

/** Takes away all that needs the server, and says why. @param {Child[]} content */
function showEnd(...content) {
  closeDialog();
  match?.close();
  match = undefined;
  fill(root);
  openDialog("curtain", null, content);
}

/** A page that has never been connected has no words yet. @param {LinkStatus} status */
function report(status) {
  if (!("detail" in status)) {
    fill(offline, hasWords() ? t("offline") : "Connecting…").hidden = status.is === "online";
    return;
  }
  const detail = status.is !== "taken" && h("p", "muted", status.detail);
  if (status.is === "unsaved") return openDialog("unsaved", t("unsaved"), h("p", {}, t("unsaved.detail")), detail);
  const onclick = () => {
    closeDialog();
    status.restart();
  };
  const [title, cause, remedy] = hasWords()
    ? [t("stopped"), t(`stopped.${status.is}`), t(status.is === "taken" ? "stopped.take" : "stopped.lobby")]
    : ["The game could not start", "", "Try again"];
  const again = h("button", { class: "primary", autofocus: true, onclick }, remedy);
  showEnd(icon("danger"), h("h2", {}, title), h("p", {}, cause), detail, again);
}

/** A file can be dropped anywhere on the host's page, and is taken in the lobby. @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  // The browser would otherwise leave the page for the file.
  event.preventDefault();
  lobby.element.classList.toggle("dropping", event.type === "dragover");
  if (event.type !== "drop" || !(lobby.element.isConnected || match?.state?.host)) return;
  if (!lobby.element.isConnected) showLobby();
  lobby.take([...event.dataTransfer.files]);
}

connect(receive, report);
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
addEventListener("hashchange", () => location.reload());
