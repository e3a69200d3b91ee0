"use strict";

const form = document.querySelector("form");
const [input, download, note, results] = ["text", "download", "status", "results"].map((id) =>
  document.getElementById(id),
);
let latest = new AbortController();

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  input.value ||= input.placeholder;
  latest.abort(); // or a slow answer to an earlier text could replace this one
  const { signal } = (latest = new AbortController());
  clear();
  say("Analysing…");
  try {
    show(await analyse(input.value, signal));
  } catch (error) {
    if (!signal.aborted) say(`Could not analyse the text: ${error.message}`, true);
  }
});

input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

async function analyse(text, signal) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ text }),
    signal,
  };
  const response = await fetch("view", request).catch(() => {
    throw new Error("the server does not answer");
  });
  const answer = await response.json().catch(() => {
    throw new Error(`the answer has status ${response.status}, and no result`);
  });
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function show({ html, csv, sentences, events }) {
  results.innerHTML = html; // the server has escaped the text in it
  download.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  download.hidden = !events;
  say(`${count(sentences, "sentence")}, ${count(events, "event")}`);
}

function clear() {
  results.replaceChildren();
  download.hidden = true;
  URL.revokeObjectURL(download.href);
}

function say(message, failed = false) {
  note.textContent = message;
  note.classList.toggle("failed", failed);
}

function count(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}
