// The hooks that a command ran, nested as they called each other, with their locals and the events of each.

import { classes, h } from "../../dom.js";
import { fileLink } from "../../editor.js";
import { t } from "../../text.js";

/** @import { MatchScreen } from "../../match/screen.js" */

/** Events that only mark where a command begins or ends. */
const UNSAID = ["turn_end", "round_end", "moved"];
/** With more hooks or functions than this, each is folded up. */
const MOST_OPEN = 4;

/** @param {MatchScreen} screen @param {LineWhy} line */
export function hooksView(screen, { why, lines, event: asked }) {
  const hooks = why.hooks.filter(({ is_question }) => !is_question);
  const questions = why.hooks.filter(({ is_question }) => is_question);
  let [nextHook, nextEvent] = [0, 0];

  /** Those before a position that have not been shown. @param {number} end */
  function eventsUntil(end) {
    const shown = [];
    for (; nextEvent < Math.min(end, lines.length); nextEvent++) {
      const isAsked = nextEvent === asked;
      const isSaid = isAsked || !UNSAID.includes(/** @type {GameEvent} */ (why.events[nextEvent]).type);
      if (isSaid) shown.push(h("p", classes("event", isAsked && "asked"), lines[nextEvent]));
    }
    return shown;
  }

  /** What happened within one hook, or within the command. @param {number} depth @param {number} end */
  function within(depth, end) {
    /** @type {Child[]} */
    const parts = [];
    while (hooks[nextHook]?.depth > depth) {
      const hook = hooks[nextHook++];
      parts.push(eventsUntil(hook.events.start));
      const isCause = asked !== null && hook.events.start <= asked && asked < hook.events.end;
      parts.push(hookView(screen, hook, isCause || hooks.length <= MOST_OPEN, within(hook.depth, hook.events.end)));
    }
    return [parts, eventsUntil(end)];
  }

  return [
    h("div", "trace", within(-1, Infinity)),
    hooks.length === 0 && !why.is_guarded && h("p", "muted", t("why.no-hooks")),
    why.omitted > 0 && h("p", "muted", t("numbers.more", { count: why.omitted })),
    questions.length > 0 &&
      folded("questions", t("why-questions", { count: questions.length }), () =>
        questions.map((hook) => hookView(screen, hook, false, null)),
      ),
  ];
}

/** @param {MatchScreen} screen @param {HookRun} hook @param {boolean} isOpen @param {Child} inner */
function hookView(
  screen,
  { name, location, answer, locals, arguments: given, functions, printed, is_waiting },
  isOpen,
  inner,
) {
  // The locals include the arguments, by their names.
  const values = () => [
    (locals ?? given).map((variable) => variableView(screen, variable)),
    functions.map((called) => functionView(screen, called, functions.length <= MOST_OPEN)),
    printed.map((text) => h("pre", "printed", text)),
  ];
  const title = [
    h("code", "grow", name, answer && h("b", {}, ` → ${answer.text}`)),
    is_waiting && h("span", "tag", t("why.waits")),
    fileLink(location.file, location.line),
  ];
  return h("div", "hook", folded("locals", title, values, isOpen), inner);
}

/** @param {MatchScreen} screen @param {FunctionRun} called @param {boolean} isOpen */
function functionView(screen, { name, location, locals }, isOpen) {
  const title = [h("code", "grow", `${name ?? "function"}()`), fileLink(location.file, location.line)];
  return folded("called", title, () => locals.map((variable) => variableView(screen, variable)), isOpen);
}

/** A piece or a cell lights up on the board while it is pointed at. @param {MatchScreen} screen @param {Variable} variable @returns {Child} */
function variableView(screen, { name, text, piece, cell, entries }) {
  const place = piece ?? cell;
  const lighting = place && {
    onpointerenter: () => screen.light(place),
    onpointerleave: () => screen.light(undefined),
  };
  const line = h(
    "code",
    { class: classes("variable", place && "place"), ...lighting },
    h("i", {}, name),
    h("span", {}, text),
  );
  return entries.length === 0
    ? line
    : folded("entries", line, () => entries.map((entry) => variableView(screen, entry)));
}

/**
 * Its content is made when it is first opened, since a command can run a thousand hooks.
 * @param {string} className @param {Child} summary @param {() => Child} content
 */
function folded(className, summary, content, open = false) {
  const unfold = () => details.childElementCount === 1 && details.append(h("div", {}, content()));
  /** @type {HTMLDetailsElement} */
  const details = h("details", { class: className, open, ontoggle: unfold }, h("summary", {}, summary));
  if (open) unfold();
  return details;
}
