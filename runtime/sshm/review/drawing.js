"use strict";

// From the server's view of a sentence to elements. Places count characters, as Python does.

const byId = (id) => document.getElementById(id);
const holds = (stretch, at) => stretch.start <= at && at < stretch.end;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function textOf(sentence, { start, end }) {
  return [...sentence.text].slice(start, end).join("");
}

/** The words, coloured by their roles in `event`. Each character is an element of its own. */
function drawWords(view, event) {
  const { text, words, names, events } = view.sentence;
  const characters = [...text].map((character, at) => {
    const made = element("span", "", character);
    made.dataset.at = at;
    return made;
  });
  const parts = words.flatMap(([start, end], index) => {
    const word = element("span", "word", ...characters.slice(start, end));
    const role = event?.roles.find((mark) => holds(mark, start));
    if (role) word.classList.add(view.colours[role.label] ?? "adjunct");
    word.classList.toggle("name", Boolean(names?.some((mark) => holds(mark, start))));
    word.classList.toggle("predicate", Boolean(events?.some((each) => holds(each, start))));
    return [word, ...characters.slice(end, words[index + 1]?.[0] ?? end)];
  });
  byId("sentence").replaceChildren(...parts);
}

function drawSelection(sentence, stretch, cursor) {
  const characters = byId("sentence").querySelectorAll("[data-at]");
  characters.forEach((character, at) => {
    character.classList.toggle("chosen", holds(stretch, at));
    character.classList.toggle("cursor", at === cursor);
    character.classList.toggle("cursor-after", at + 1 === cursor && cursor === characters.length);
  });
  byId("selected").textContent = textOf(sentence, stretch);
}

function label(wording, isChecked) {
  return element("small", isChecked ? "checked" : "", say(...wording));
}

/** `choose` is given a mark that was clicked, and the event that it belongs to. */
function drawMarks(view, current, choose) {
  const { sentence } = view;
  const clickable = (made, mark, event) => {
    made.addEventListener("click", (click) => {
      click.stopPropagation();
      choose(mark, event);
    });
    return made;
  };
  const plain = (table, name) => table[name] ?? [name, name];
  const names = (sentence.names ?? []).map((mark) => {
    const type = label(plain(view.types, mark.label), mark.checked);
    return clickable(element("span", "", textOf(sentence, mark), " ", type), mark);
  });
  byId("names").replaceChildren(...names);

  const rows = (sentence.events ?? []).map((event) => {
    const phrase = (mark, colour, ...labels) => {
      const text = element("mark", colour, textOf(sentence, mark));
      return [mark.start, clickable(element("span", "phrase", text, ...labels), mark, event)];
    };
    const status = event.status
      ? [label(plain(view.statuses, event.status), event.hasCheckedStatus)]
      : [];
    const phrases = [
      phrase(event, "predicate", label(["event", "事件"], event.checked), ...status),
      ...event.roles.map((mark) =>
        phrase(mark, view.colours[mark.label] ?? "", label(plain(view.roles, mark.label), mark.checked)),
      ),
    ];
    const row = element("p", "", ...phrases.sort(([a], [b]) => a - b).map(([, made]) => made));
    row.setAttribute("aria-current", event === current);
    return clickable(row, null, event);
  });
  byId("events").replaceChildren(...rows);
}

/** A button for each label. Those that are there already stay, and so keep the focus. */
function drawButtons(id, action, table, keys = {}) {
  const box = byId(id);
  if ([...box.children].map((each) => each.value).join() === Object.keys(table).join()) return;
  const buttons = Object.entries(table).map(([value, wording]) => {
    const key = keys[value] ? [" ", element("kbd", "", keys[value])] : [];
    const button = element("button", "", say(...wording), ...key);
    button.dataset.do = action;
    return Object.assign(button, { value, title: value });
  });
  box.replaceChildren(...buttons);
}

function drawTools(view, event) {
  const { names, events } = view.sentence;
  const digits = Object.keys(view.roles).filter((role) => /^A(RG)?\d$/.test(role));
  drawButtons("types", "name", view.types);
  drawButtons("statuses", "status", view.statuses);
  drawButtons("roles", "role", view.roles, Object.fromEntries(digits.map((r) => [r, r.at(-1)])));
  for (const button of byId("statuses").children) {
    button.setAttribute("aria-pressed", button.value === event?.status);
  }
  byId("known").replaceChildren(...Object.keys(view.types).map((type) => new Option(type)));
  byId("naming").hidden = !names;
  byId("predicates").hidden = !events;
  byId("casting").hidden = !events || !Object.keys(view.roles).length;
  byId("stating").hidden = !events || !Object.keys(view.statuses).length;
}

function drawProgress({ accepted, changed, sentence }) {
  const en = `${count(accepted, "sentence")} accepted, ${changed} partly corrected`;
  byId("tally").replaceChildren(say(en, `已确认 ${accepted} 句，部分修改 ${changed} 句`));
  byId("work").hidden = !sentence;
  byId("finished").hidden = Boolean(sentence);
  if (!sentence) return;
  const mark = sentence.isAccepted ? [" · ", label(["accepted", "已确认"], true)] : [];
  byId("place").replaceChildren(`${sentence.number} · ${sentence.place}`, ...mark);
}
