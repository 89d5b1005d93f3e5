"use strict";

const TYPING_PAUSE = 500;
const RETRY_PAUSE = 5000;

/** Runs `task` once typing pauses, never twice at a time, and again if more was typed meanwhile. */
function afterTyping(task) {
  let timer;
  let queue = Promise.resolve();
  return (pause = TYPING_PAUSE) => {
    clearTimeout(timer);
    timer = setTimeout(() => { queue = queue.then(task); }, pause);
  };
}

function setText(element, text) {
  // A screen reader speaks a live region again whenever it is written to.
  if (element && element.textContent !== text) element.textContent = text;
}

function fillIn(entry) {
  const typed = entry.dataset.typed;
  for (const input of entry.querySelectorAll("input, textarea")) {
    input.setAttribute("aria-describedby", entry.querySelector(".read-as").id);
    if (input.type === "radio" || input.type === "checkbox") {
      input.checked = typed.split(", ").includes(input.value);
    } else {
      input.maxLength = entry.dataset.mostCharacters;
      input.value ||= typed;
    }
  }
}

function answering(form) {
  const entries = [...form.querySelectorAll(".entry")];
  const status = document.getElementById("saving");
  const saves = "saves" in form.dataset;
  const body = () => new URLSearchParams(new FormData(form));
  let edits = 0;
  let sent = 0;

  entries.forEach(fillIn);
  if ("closed" in form.dataset) {
    for (const input of form.elements) input.disabled = true;
    return;
  }

  function show(readings) {
    for (const entry of entries) {
      const reading = readings[entry.dataset.part];
      const line = entry.querySelector(".read-as");
      setText(line, reading ? reading.text : "");
      line.classList.toggle("error", Boolean(reading) && !reading.is_readable);
    }
    const all = Object.values(readings);
    const unreadable = all.filter((reading) => !reading.is_readable).length;
    const doubt = unreadable ? `, ${unreadable} unreadable` : "";
    setText(document.getElementById("progress"), `${all.length} of ${entries.length} answered${doubt}`);
  }

  const send = afterTyping(async () => {
    const version = edits;
    let advice = "Check your connection, and keep this page open.";
    try {
      const response = await fetch(form.dataset.read + (version ? "" : "?only-read"), { method: "POST", body: body() });
      if (response.status === 403) advice = "You were signed out. Copy your answers, then open your link again.";
      if (response.status === 409) advice = "This assignment takes no more answers.";
      show(await response.json());
      sent = version;
      status.className = "";
      setText(status, saves && version ? "Draft saved, not submitted." : "");
    } catch {
      status.className = "error";
      setText(status, `${saves ? "Not saved" : "No answer from the server"}. ${advice}`);
      send(RETRY_PAUSE);
    }
  });

  form.addEventListener("input", ({ target }) => {
    if (target.type === "checkbox" && target.checked) {
      for (const box of target.closest(".entry").querySelectorAll("input")) {
        if ((box.value === "none") !== (target.value === "none")) box.checked = false;
      }
    }
    edits += 1;
    send();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && saves && sent < edits) navigator.sendBeacon(form.dataset.read, body());
  });
  send(0);
}

function building(form) {
  const preview = document.getElementById("preview");
  const refresh = afterTyping(async () => {
    const response = await fetch(form.dataset.preview, { method: "POST", body: new FormData(form) }).catch(() => null);
    if (response?.ok) preview.innerHTML = await response.text();
    else preview.textContent = "The preview could not be fetched. Reload the page.";
  });
  document.addEventListener("input", ({ target }) => { if (target.form === form) refresh(); });
  document.getElementById("another").addEventListener("click", () => {
    form.elements.student.value = Math.random();
    refresh(0);
  });
  refresh(0);
}

async function awaitMarks(address) {
  for (let pause = 400; ; pause = Math.min(pause * 2, RETRY_PAUSE)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const state = await fetch(address).then((response) => response.json()).catch(() => ({}));
    if (state.marked) return location.reload();
  }
}

function chooseOwnZone(select) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

document.querySelectorAll("#answers").forEach(answering);
document.querySelectorAll("#builder").forEach(building);
document.querySelectorAll("[data-marked]").forEach((line) => awaitMarks(line.dataset.marked));
document.querySelectorAll("[data-own-zone] select").forEach(chooseOwnZone);
