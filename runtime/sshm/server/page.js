"use strict";

const ids = ["asking", "text", "cancel", "download", "status", "stale", "results"];
const [form, input, cancel, download, note, stale, results] = ids.map((id) =>
  document.getElementById(id),
);
const bar = document.querySelector("progress");
const KEY = `sshm-text ${location.pathname}`;
const POLL_MS = 500;
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

let running = null; // the AbortController of the request in hand
let shownText = null; // what the results are of

// The tab's own storage, so that the text goes when the tab is closed.
input.value = ifStored(() => sessionStorage.getItem(KEY)) ?? input.value;
input.addEventListener("input", noteText);
input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
cancel.addEventListener("click", () => {
  running.abort();
  setRunning(null);
  tell("Cancelled.", "已取消。");
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!input.value.trim()) input.value = input.placeholder;
  noteText();
  running?.abort(); // or a slow answer to an earlier text could replace this one
  setRunning(new AbortController());
  const [text, { signal }] = [input.value, running];
  const job = crypto.getRandomValues(new Uint32Array(4)).join("-");
  tell("Analysing…", "正在分析…");
  followProgress(job, text.replace(/\s/g, "").length, signal);
  try {
    show(text, await analyse(text, job, signal));
  } catch (error) {
    if (signal.aborted) return;
    tell(`Could not analyse the text: ${error.message}`, `未能分析：${error.zh ?? error.message}`, true);
  }
  running.abort(); // which ends the polling
  setRunning(null);
});

async function analyse(text, job, signal) {
  const refuse = (en, zh) => {
    throw Object.assign(new Error(en), { zh });
  };
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text }),
    signal,
  };
  const response = await fetch(`view?job=${job}`, request).catch(() =>
    refuse("the server does not answer", "服务器没有响应。"),
  );
  const { ok, status } = response;
  const answer = await response
    .json()
    .catch(() => refuse(`the answer has status ${status}, and no result`, `没有结果（${status}）。`));
  return ok ? answer : refuse(answer.error, answer.zh);
}

async function followProgress(job, characters, signal) {
  while (!signal.aborted) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    const { read } = await fetch(`view?job=${job}`, { signal, cache: "no-store" })
      .then((response) => response.json())
      .catch(() => ({}));
    if (!read || signal.aborted) continue;
    bar.value = Math.min(read / characters, 0.99);
    const percent = Math.floor(100 * bar.value);
    tell(`Analysing… ${percent}%`, `正在分析… ${percent}%`);
  }
}

function setRunning(controller) {
  running = controller;
  cancel.hidden = bar.hidden = !controller;
  bar.removeAttribute("value");
}

function show(text, { html, workbook }) {
  results.innerHTML = html; // the server has escaped the text in it
  URL.revokeObjectURL(download.href);
  const bytes = Uint8Array.from(atob(workbook), (character) => character.charCodeAt(0));
  download.href = URL.createObjectURL(new Blob([bytes], { type: XLSX }));
  download.hidden = !workbook;
  shownText = text;
  noteText();
  refreshFilter();
  if (results.querySelector("section")) tell("Done.", "分析完成。");
  else tell("The text has no sentence.", "文本中没有句子。");
}

function noteText() {
  stale.hidden = shownText === null || shownText === input.value;
  ifStored(() => {
    sessionStorage.removeItem(KEY); // if the new text has no room, an older one must not come back
    sessionStorage.setItem(KEY, input.value);
  });
}

function tell(en, zh, failed = false) {
  note.replaceChildren(say(en, zh));
  note.classList.toggle("failed", failed);
}
