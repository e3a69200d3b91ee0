"use strict";

// Filter the sentences in <main> by word, and their events by name and status.

/** Read <main> again, after it has changed. */
const refreshFilter = (() => {
  const form = document.getElementById("filter");
  const { word, party } = form.elements;
  const [statuses, tally] = [".statuses", "[role=status]"].map((it) => form.querySelector(it));
  const MOST_NAMES = 1000; // in the list of suggestions; any other can be typed
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  const namesOf = (element) => JSON.parse(element.dataset.names ?? "[]");
  const textOf = (element) => element.textContent;
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  let sources = [];

  function readSource(element) {
    const columns = all(element, "header dd").map(textOf);
    const sentences = all(element, "section").map((section) => ({
      element: section,
      text: folded([section.querySelector("h2")?.textContent, ...columns].join("\n")),
      names: [section, ...all(section, ".frame")].flatMap(namesOf),
      events: all(section, ".frame").map((frame) => ({
        element: frame,
        // Whole phrases, so that a name which the model missed is found too.
        names: [...namesOf(frame), ...all(frame, "mark:not(.predicate)").map(textOf)],
        status: frame.dataset.status,
      })),
    }));
    return { element, sentences };
  }

  function commonestFirst(values) {
    const counts = new Map();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    return new Map([...counts].sort((a, b) => b[1] - a[1]));
  }

  function offerChoices(sentences) {
    const names = commonestFirst(sentences.flatMap((each) => each.names));
    const options = [...names.keys()].slice(0, MOST_NAMES).map((name) => new Option(name));
    party.list.replaceChildren(...options);
    party.closest("label").hidden = !names.size && !party.value;

    const counts = commonestFirst(sentences.flatMap((it) => it.events.map((each) => each.status)));
    for (const box of all(statuses, "input")) {
      box.parentElement.hidden = !counts.has(box.value) && !box.checked;
      box.parentElement.querySelector("small").textContent = counts.get(box.value) ?? 0;
    }
    statuses.hidden = !statuses.querySelector("label:not([hidden])");
  }

  function noteHidden(section, number) {
    section.querySelector(".filtered")?.remove();
    if (!number) return;
    const note = Object.assign(document.createElement("p"), { className: "note filtered" });
    note.append(say(`The filter hides ${count(number, "event")}.`, `筛选隐藏了 ${number} 个事件。`));
    section.insertBefore(note, section.querySelector("details"));
  }

  function apply() {
    const words = folded(word.value).split(/\s+/).filter(Boolean);
    const name = folded(party.value).trim();
    const chosen = all(statuses, ":checked").map((box) => box.value);
    const hasName = ({ names }) => !name || names.some((each) => folded(each).includes(name));
    const total = { sentences: 0, events: 0 };
    const shown = { ...total };
    for (const source of sources) {
      for (const sentence of source.sentences) {
        const { element, text, events } = sentence;
        for (const event of events) {
          const hasStatus = !chosen.length || chosen.includes(event.status);
          event.element.hidden = !(hasStatus && hasName(event));
        }
        const kept = events.filter((event) => !event.element.hidden).length;
        // A name may stand in a sentence and take no part in its events.
        const isWanted = kept > 0 || (!chosen.length && hasName(sentence));
        element.hidden = !(isWanted && words.every((each) => text.includes(each)));
        noteHidden(element, element.hidden ? 0 : events.length - kept);
        if (element.matches(".failure")) continue;
        total.sentences += 1;
        total.events += events.length;
        shown.sentences += element.hidden ? 0 : 1;
        shown.events += element.hidden ? 0 : kept;
      }
      source.element.hidden = source.sentences.every((each) => each.element.hidden);
    }
    const isFiltered = Boolean(words.length || name || chosen.length);
    form.querySelector("[type=reset]").hidden = !isFiltered;
    tally.replaceChildren(sayCounts(shown), isFiltered ? sayHidden(total, shown) : "");
  }

  function sayCounts({ sentences, events }) {
    const en = `${count(sentences, "sentence")}, ${count(events, "event")}`;
    return say(en, `${sentences} 个句子，${events} 个事件`);
  }

  function sayHidden(total, shown) {
    const [sentences, events] = ["sentences", "events"].map((key) => total[key] - shown[key]);
    const en = `. The filter hides ${count(sentences, "sentence")} and ${count(events, "event")}.`;
    return say(en, `。筛选隐藏了 ${sentences} 个句子、${events} 个事件。`);
  }

  // Half-typed pinyin would match nothing, and empty the page at each key.
  form.addEventListener("input", (event) => event.isComposing || apply());
  form.addEventListener("compositionend", apply);
  form.addEventListener("reset", () => setTimeout(apply)); // the fields are emptied after the event
  form.addEventListener("submit", (event) => event.preventDefault());

  return () => {
    sources = all(document, "main article").map(readSource);
    const sentences = sources.flatMap((source) => source.sentences);
    form.hidden = !sentences.length;
    offerChoices(sentences);
    apply();
  };
})();

addEventListener("DOMContentLoaded", refreshFilter);
