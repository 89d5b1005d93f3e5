// The browser's part in a launch. It keeps a proof between the login and the launch, wherever it is allowed to.
"use strict";

const ANSWER_MS = 2000;
const COOKIE = "Path=/; SameSite=None; Secure; Partitioned";
const COOKIE_SECONDS = 600;

// A browser that denies a frame its storage throws.
function tried(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

function keep(key, proof) {
  if (tried(() => (sessionStorage.setItem(key, proof), true))) return;
  tried(() => (document.cookie = `__Host-${key}=${proof}; Max-Age=${COOKIE_SECONDS}; ${COOKIE}`));
}

function kept(key) {
  const cookie = () => document.cookie.split("; ").find((each) => each.startsWith(`__Host-${key}=`))?.split("=")[1];
  return tried(() => sessionStorage.getItem(key)) || tried(cookie);
}

function forget(key) {
  tried(() => sessionStorage.removeItem(key));
  tried(() => (document.cookie = `__Host-${key}=; Max-Age=0; ${COOKIE}`));
}

// Asks the storage that an LMS offers to its frames. Null if it offers none, or does not answer.
function askLms({ frame, origin, key }, subject, value) {
  const storage = frame && parent !== window && (frame === "_parent" ? parent : tried(() => parent.frames[frame]));
  if (!storage) return null;
  return new Promise((resolve) => {
    addEventListener("message", (event) => {
      if (event.origin === origin && event.data?.message_id === key && event.data.subject === `${subject}.response`) {
        resolve(event.data.error ? null : event.data.value);
      }
    });
    setTimeout(resolve, ANSWER_MS, null);
    storage.postMessage({ subject, message_id: key, key, value }, origin);
  });
}

// With nowhere to keep the proof, this page stays open and holds it while a small window visits the LMS.
function offerWindow(form) {
  let visitor;
  form.querySelector("button").addEventListener("click", () => {
    visitor = open(form.dataset.onward, "_blank", "width=480,height=360");
  });
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== visitor || origin !== location.origin) return;
    visitor.close();
    for (const name of ["id_token", "state"]) form.elements[name].value = data[name];
    form.submit();
  });
  document.getElementById("waiting").hidden = true;
  document.getElementById("blocked").hidden = false;
}

const steps = {
  async login(form) {
    const { key, onward } = form.dataset;
    const proof = form.elements.proof.value;
    keep(key, proof);
    if (kept(key) || (await askLms(form.dataset, "lti.put_data", proof))) location.replace(onward);
    else offerWindow(form);
  },

  async relay(form) {
    const proof = kept(form.dataset.key) || (await askLms(form.dataset, "lti.get_data"));
    forget(form.dataset.key);
    if (!proof && opener) {
      opener.postMessage(Object.fromEntries(new FormData(form)), location.origin);
      await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
    }
    form.elements.proof.value = proof || "";
    form.submit();
  },

  post(form) {
    form.submit();
  },

  close(button) {
    button.addEventListener("click", () => (opener || parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*"));
  },
};

for (const element of document.querySelectorAll("[data-lti-step]")) steps[element.dataset.ltiStep](element);
