"use strict";

// The page shows only what the server has answered, and the server answers once it has saved.

let view = null;
let [anchor, cursor] = [0, 0]; // the ends of the selection
let eventAt = 0; // a character of the predicate whose roles are being edited
let pending = Promise.resolve();
let unanswered = 0;

function currentEvent() {
  const events = view.sentence.events ?? [];
  return events.findLast((event) => event.start <= eventAt) ?? events[0];
}

/** The selection, or else the word at the cursor. */
function target() {
  if (anchor !== cursor) return { start: Math.min(anchor, cursor), end: Math.max(anchor, cursor) };
  const [start, end] = view.sentence.words.findLast(([first]) => first <= cursor);
  return { start, end };
}

function select(from, to) {
  [anchor, cursor] = [from, to];
  drawSelection(view.sentence, from === to ? { start: to, end: to } : target(), cursor);
}

function draw() {
  drawProgress(view);
  if (!view.sentence) return;
  const event = currentEvent();
  drawWords(view, event);
  drawTools(view, event);
  drawMarks(view, event, (mark, its) => {
    if (its) eventAt = its.start;
    if (mark) [anchor, cursor] = [mark.start, mark.end];
    draw();
  });
  select(anchor, cursor);
}

function show(answer) {
  const isAnother = answer.sentence?.key !== view?.sentence?.key;
  if (isAnother) anchor = cursor = eventAt = 0;
  view = answer;
  history.replaceState(null, "", `#${view.sentence?.key ?? ""}`); // for a reload
  draw();
  if (isAnother) byId("sentence").focus();
}

function report(en, zh, hasFailed = false) {
  byId("saved").replaceChildren(say(en, zh));
  byId("saved").className = hasFailed ? "failed" : "";
}

/** Send requests one at a time. Each is about the sentence that was in sight when it was made. */
function ask(request) {
  const key = request.key ?? view?.sentence?.key;
  const isChange = !["show", "back"].includes(request.do);
  let hasFailed = false;
  unanswered += 1;
  if (isChange) report("Saving…", "正在保存…");
  pending = pending.then(async () => {
    const fail = (en, zh) => {
      hasFailed = true;
      report(isChange ? `Not saved: ${en}` : en, isChange ? `未保存：${zh}` : zh, true);
    };
    try {
      // A key pressed twice must not accept a sentence that nobody has seen.
      if (request.do === "accept" && key !== view.sentence?.key) return;
      const own = request.do === "undo" ? view.sentence?.key : key;
      const body = JSON.stringify({ ...request, key: own, revision: view?.sentence?.revision });
      const answer = await (await fetch("review", { method: "POST", body })).json();
      if (answer.error) return fail(answer.error, answer.zh ?? answer.error);
      show(answer);
      if (answer.stale) {
        fail("this sentence was changed elsewhere. Look again.", "此句已在别处修改，请重新查看。");
      }
    } catch {
      fail("the server does not answer. Start it again.", "服务器没有响应，请重新启动。");
    } finally {
      unanswered -= 1;
      const isClean = !hasFailed && byId("saved").className !== "failed";
      if (isChange && isClean && !unanswered) report("Saved", "已保存");
    }
  });
}

const ofEvent = (edit) => ask({ ...edit, event: currentEvent()?.start ?? -1 });
const ACTIONS = {
  word: () => ask({ do: "word", ...target() }),
  cut: () => ask({ do: "cut", start: cursor }),
  name: (label) => ask({ do: "name", label, ...target() }),
  noName: () => ask({ do: "name", ...target() }),
  predicate() {
    const { start, end } = target();
    const isOne = view.sentence.events?.some((each) => each.start === start && each.end === end);
    eventAt = start;
    ask({ do: isOne ? "no predicate" : "predicate", start, end });
  },
  status: (label) => ofEvent({ do: "status", label }),
  role: (label) => ofEvent({ do: "role", label, ...target() }),
  noRole: () => ofEvent({ do: "role", ...target() }),
  accept: () => ask({ do: "accept" }),
  skip: () => ask({ do: "skip" }),
  undo: () => ask({ do: "undo" }),
  back: () => ask({ do: "back" }),
};

function act(name, label) {
  if (view && (view.sentence || ["undo", "back"].includes(name))) ACTIONS[name](label);
}

function move(step, press) {
  const { text, words } = view.sentence;
  const length = [...text].length;
  const stops = press.ctrlKey || press.altKey ? words.flat() : [cursor + step];
  const next = step > 0 ? stops.find((at) => at > cursor) : stops.findLast((at) => at < cursor);
  const to = Math.min(length, Math.max(0, next ?? cursor));
  select(press.shiftKey ? anchor : to, to);
}

function chooseEvent(step) {
  const events = view.sentence.events ?? [];
  eventAt = events[events.indexOf(currentEvent()) + step]?.start ?? eventAt;
  draw();
}

const ACTION_KEYS = {
  w: "word", c: "cut", x: "noName", p: "predicate", delete: "noRole", backspace: "noRole",
  enter: "accept", u: "undo", b: "back", k: "skip",
};
const OTHER_KEYS = {
  arrowleft: (press) => move(-1, press),
  arrowright: (press) => move(1, press),
  home: (press) => move(-Infinity, { shiftKey: press.shiftKey }),
  end: (press) => move(Infinity, { shiftKey: press.shiftKey }),
  arrowup: () => chooseEvent(-1),
  arrowdown: () => chooseEvent(1),
  n: () => byId("type").select() ?? byId("type").focus(),
  s: () => byId("statuses").firstChild?.focus(),
  r: () => byId("roles").firstChild?.focus(),
};

/** What a key does, if it is ours. */
function meaningOf(press) {
  const key = press.key.toLowerCase();
  const { target: focused } = press;
  if (key === "escape") return () => byId("sentence").focus();
  if (focused.matches("input")) return null;
  if (focused.matches("button") && key === "enter") return null;
  if (focused.matches("#roles *, #statuses *") && key.startsWith("arrow")) {
    const isOn = ["arrowright", "arrowdown"].includes(key);
    return () => (isOn ? focused.nextSibling : focused.previousSibling)?.focus();
  }
  if ((press.ctrlKey || press.metaKey) && key === "z") return () => act("undo");
  if (press.metaKey || ((press.ctrlKey || press.altKey) && !key.startsWith("arrow"))) return null;
  if (key in ACTION_KEYS) return () => press.repeat || act(ACTION_KEYS[key]);
  if (!view?.sentence) return null;
  const role = [`A${key}`, `ARG${key}`].find((each) => /^\d$/.test(key) && each in view.roles);
  return role ? () => act("role", role) : OTHER_KEYS[key];
}

addEventListener("keydown", (press) => {
  const meaning = press.isComposing ? null : meaningOf(press);
  if (!meaning) return;
  press.preventDefault();
  meaning(press);
});

addEventListener("click", ({ target: clicked }) => {
  const button = clicked.closest("button[data-do]");
  if (button) act(button.dataset.do, button.value);
  if (clicked.closest("button")) byId("sentence").focus(); // so that Enter accepts
});

byId("typing").addEventListener("submit", (submit) => {
  submit.preventDefault();
  act("name", byId("type").value);
  byId("sentence").focus();
});

/** Take over what a mouse or a finger has selected, which a click on a button would lose. */
function adoptSelection() {
  const selection = getSelection();
  if (!selection.rangeCount || !selection.getRangeAt(0).intersectsNode(byId("sentence"))) return;
  const range = selection.getRangeAt(0);
  const characters = [...byId("sentence").querySelectorAll("[data-at]")].map((c) => c.firstChild);
  const start = characters.filter((each) => range.comparePoint(each, each.length) < 0).length;
  const isEdge = range.startContainer === characters[start] && range.startOffset > 0;
  const endsHere = (each) => range.comparePoint(each, each.length) <= 0;
  select(start + isEdge, Math.max(start + isEdge, characters.filter(endsHere).length));
}

addEventListener("mouseup", ({ target: under }) => {
  if (!view?.sentence || under.closest("button, input")) return;
  adoptSelection();
  if (byId("sentence").contains(getSelection().anchorNode)) getSelection().removeAllRanges();
});
document.addEventListener("selectionchange", () => {
  if (view?.sentence && !getSelection().isCollapsed) adoptSelection();
});
addEventListener("beforeunload", (leaving) => unanswered && leaving.preventDefault());

ask({ do: "show", key: location.hash.slice(1) });
