// The boxes of `serve`. A verdict stands only while they hold the text that it is about.

const form = byId("paste");
const BOXES = ["draft", "evidence", "question"];
const boxes = () => Object.fromEntries(BOXES.map((name) => [name, form.elements[name].value]));
let request = null;

function keep(checked) {
  sessionStorage.removeItem("pasted"); // If the browser has no room for the new text, the old must not come back.
  try {
    sessionStorage.setItem("pasted", JSON.stringify({ ...boxes(), checked }));
  } catch {
    byId("problem").textContent = "This is too long for the browser to keep: a reload will empty the boxes.";
  }
}

function outdate() {
  request?.abort();
  form.querySelector(".primary").textContent = "Check";
  byId("problem").textContent = "";
  byId("case").classList.add("outdated");
  byId("case").querySelector(".heading")?.replaceChildren(h("span", { class: "pill neutral" }, "not checked"), "The text has changed since this result.");
  keep(false);
}

async function check() {
  outdate();
  const { signal } = (request = new AbortController());
  const token = form.elements.token?.value;
  form.querySelector(".primary").textContent = "Checking…";
  try {
    const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch("view", { method: "POST", headers, body: JSON.stringify(boxes()), signal });
    const answer = await response.json();
    if (signal.aborted) return;
    if (!response.ok) throw new Error(answer.detail);
    byId("case").classList.remove("outdated");
    drawCase(byId("case"), { ...answer, name: "Your draft", question: null });
    keep(true);
  } catch (error) {
    if (signal.aborted) return;
    fill(byId("case"));
    byId("problem").textContent = `Not checked: ${error.message}`;
  }
  form.querySelector(".primary").textContent = "Check";
}

for (const name of BOXES) form.elements[name].addEventListener("input", outdate);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
const kept = JSON.parse(sessionStorage.getItem("pasted")) ?? {};
for (const name of BOXES) form.elements[name].value = kept[name] ?? "";
if (kept.checked && !form.elements.token) check();
