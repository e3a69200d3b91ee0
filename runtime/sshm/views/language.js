"use strict";

// The page holds both languages, and the style shows the one that <html lang> names.

/** Text in both languages, as nodes for `append` or `replaceChildren`. */
function say(en, zh) {
  const both = document.createDocumentFragment();
  for (const [lang, textContent] of Object.entries({ en, zh })) {
    const span = document.createElement("span");
    both.append(Object.assign(span, { lang, textContent, className: lang, hidden: lang === "zh" }));
  }
  return both;
}

/** "1 event", "2,000 events". */
function count(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

/** Call `use`, unless the browser has storage turned off, or full. */
function ifStored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

{
  const KEY = "sshm-language";
  const root = document.documentElement;
  const speak = (language) => {
    root.lang = language;
    document.title = document.querySelector("title").dataset[language];
  };
  const wanted = [ifStored(() => localStorage.getItem(KEY)), ...navigator.languages, "en"];
  speak(wanted.map((tag) => tag?.split("-")[0]).find((code) => ["en", "zh"].includes(code)));

  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("language");
    button.hidden = false;
    button.addEventListener("click", () => {
      speak(root.lang === "zh" ? "en" : "zh");
      ifStored(() => localStorage.setItem(KEY, root.lang));
    });
  });
}
