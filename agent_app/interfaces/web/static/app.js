// What the chat and the batch share: the browser's memory, and requests that outlast a lost connection.
const pause = (seconds) => new Promise((done) => setTimeout(done, 1000 * seconds));
const isPhone = () => innerWidth < 768;
const newName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
const kept = (name) => JSON.parse(localStorage.getItem(`agent-app ${name}`));

function keep(name, value) {
  localStorage.setItem(`agent-app ${name}`, JSON.stringify(value));
}

// Gives the values of the two question boxes, the tools and the turn limit.
function restore(tools, usualTurns, mostTurns) {
  document.documentElement.lang = TEXTS.locale;
  showPanel(!isPhone());
  showTab(kept("tab") ?? "chat");
  nameButtons();
  return [
    { text: kept("draft") ?? "", files: [] },
    kept("batch question") ?? "",
    tools.filter((name) => !kept("off")?.includes(name)),
    Math.min(kept("turns") ?? usualTurns, mostTurns),
  ];
}

function showPanel(isWanted) {
  const panel = document.querySelector(".sidebar");
  if (panel && panel.classList.contains("open") !== isWanted) panel.querySelector(".toggle-button").click();
}

function showTab(name) {
  document.querySelector(`[role=tab][data-tab-id=${name}]`)?.click();
}

// Gradio names these for screen readers in English, or not at all.
function nameButtons() {
  const names = { "#question .upload-button": "attach", "#question .submit-button": "send", "#question textarea": "question", ".toggle-button": "panel" };
  for (const [selector, name] of Object.entries(names)) document.querySelector(selector)?.setAttribute("aria-label", say(name));
}

// Tries until the server answers. A refusal is thrown, in the server's own words.
async function request(url, options = {}) {
  for (;;) {
    const response = await fetch(url, { cache: "no-store", ...options }).catch(() => null);
    const reply = await response?.json().catch(() => undefined);
    // A proxy answers for a server that is down, and not in JSON.
    const isDown = !response || (reply === undefined && [200, 502, 503, 504].includes(response.status));
    document.querySelector(".offline")?.remove();
    if (response?.status === 401) location.reload();
    if (response?.ok && !isDown) return reply;
    if (!isDown) throw new Error(reply?.error ?? response.statusText);
    add(document.body, "p", { className: "offline", role: "alert", text: say("offline") });
    await pause(1);
  }
}

const post = (url, body) =>
  request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body ?? {}) });

// Leaves HTML that has not changed alone, so that a button keeps its focus and a picture is not fetched again.
function fill(element, html) {
  if (element.filledWith !== html) element.innerHTML = element.filledWith = html;
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("#question textarea")) keep("draft", target.value);
  if (target.matches("#batch-question input")) keep("batch question", target.value);
});

document.addEventListener("click", ({ target }) => {
  const { tabId, picture, title, download } = target.closest("button")?.dataset ?? {};
  if (tabId) keep("tab", tabId);
  if (picture) enlarge({ picture, title, download });
});
