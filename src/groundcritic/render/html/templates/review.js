// The page of `review`: the list of cases, with labels. The server keeps them.

const POLL_MS = 3000;
const REDRAW_MS = 1000;
const SAID_MS = 10000;

// The token leaves the address at once, so that a copied link gives nothing away.
if (asked.has("token")) sessionStorage.setItem("token", asked.get("token"));
remember({ token: "" });

const views = new Map();
const server = { revision: 0, stale: 0, threshold: null, drawn: 0 };
// The draft on the screen, its evidence, and the finding or sentence that the keys apply to.
const desk = { view: null, whole: null, chosen: null, undo: [], work: Promise.resolve() };

async function ask(action, fields = {}) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${sessionStorage.getItem("token")}` };
  const response = await fetch(action, { method: "POST", headers, body: JSON.stringify(fields) }).catch(() => null);
  if (!response) throw new Error("groundcritic review does not answer. Start it again, and open the address that it prints.");
  if (response.status === 401) throw new Error("Open the whole address that groundcritic review printed; it changes at each start.");
  if (!response.ok) throw new Error((await response.json().catch(() => null))?.detail ?? response.statusText);
  return response.json();
}

// One after the other, so that quick keys each meet the draft that the last one brought up.
function queue(work, failure) {
  desk.work = desk.work
    .then(() => desk.loading)
    .then(work)
    .catch((error) => {
      say(h("span", { class: "wrong" }, `${failure}: ${error.message}`));
      clearTimeout(desk.fading);
    });
}

function say(...message) {
  const close = () => fill(byId("said"));
  fill(byId("said"), message, button("link", close, "Close"));
  clearTimeout(desk.fading);
  desk.fading = setTimeout(close, SAID_MS);
}

function take(fresh) {
  const view = views.get(fresh.id) ?? { key: String(fresh.id), name: fresh.door === "file" ? fresh.report.id : `Check ${fresh.id}` };
  if (!(view.revision > fresh.revision)) Object.assign(view, fresh, { unsupported: fresh.unsupported ?? undefined });
  views.set(view.id, view);
}

const markOf = (view, finding) => view.labels.find((one) => one.mark !== "miss" && one.finding === finding)?.mark;
const subjectOf = ({ mark, finding, span }) => JSON.stringify([mark === "miss", finding, span]);
const label = (mark, finding = null, span = null) => ({ mark, finding, span });

async function setLabels(view, labels, undoable = true) {
  const before = view.labels;
  const remove = before.filter((old) => !labels.some((one) => subjectOf(one) === subjectOf(old)));
  take(await ask("label", { id: view.id, add: labels, remove }));
  if (undoable) desk.undo.push([view, before]);
  redraw([view]);
}

// A new label takes the place of those that it contradicts. The same one again takes it back.
function withLabel(view, added, contradicts) {
  const others = view.labels.filter((one) => subjectOf(one) !== subjectOf(added));
  const repeated = view.labels.some((one) => subjectOf(one) === subjectOf(added) && one.mark === added.mark);
  return repeated ? others : [...others.filter((one) => !contradicts(one)), added];
}

const isVerdict = (one) => one.mark !== "miss" && one.finding === null;
const clearsDraft = (view, one) => isVerdict(one) && (one.mark === "right") === (view.report.verdict === "pass");

function go(by) {
  move(by);
  bringUp();
}

async function markVerdict(mark) {
  const { view } = desk;
  if (!view || view.report.verdict === "unchecked") return;
  const supported = clearsDraft(view, label(mark));
  const findsFault = (one) => one.mark === "miss" || (one.finding !== null && one.mark === "right");
  const kept = view.labels.filter((one) => !isVerdict(one) && !(supported && findsFault(one)));
  await setLabels(view, [...kept, label(mark)]);
  say(`${view.name}: ${statusOf(view)}. `, button("link", KEYS.u, "Undo"));
  if (desk.view === view) go(1);
}

async function markFinding(mark, finding) {
  const { view, whole } = desk;
  const position = whole?.report.findings.indexOf(finding) ?? -1;
  if (position < 0) return;
  const onward = mark !== markOf(view, position) && whole.report.findings.find((_, index) => index > position && !markOf(view, index));
  desk.chosen = onward || finding;
  await setLabels(view, withLabel(view, label(mark, position), (one) => mark === "right" && clearsDraft(view, one)));
  byId("case").querySelector(".what[aria-pressed=true]")?.parentNode.scrollIntoView({ block: "nearest" });
}

// The selected words of a text draft, or else the chosen sentence.
function missedSpan() {
  const prose = desk.whole?.drafts[0]?.call === null && byId("case").querySelector(".draft:first-child .prose");
  const range = getSelection().rangeCount && getSelection().getRangeAt(0);
  if (!prose) return null;
  if (!range || range.collapsed || !prose.contains(range.commonAncestorContainer)) {
    const { status, call, pointer, span } = desk.chosen ?? {};
    return status && !call && pointer === undefined ? span : null;
  }
  const lead = new Range();
  lead.setStart(prose, 0);
  lead.setEnd(range.startContainer, range.startOffset);
  const start = codePoints(lead.toString()).length;
  return [start, start + codePoints(range.toString()).length];
}

async function markMiss() {
  const { view } = desk;
  if (!view || view.report.verdict === "unchecked") return;
  await setLabels(view, withLabel(view, label("miss", null, missedSpan()), (one) => clearsDraft(view, one)));
}

async function undo() {
  if (!desk.undo.length) return;
  const [view, labels] = desk.undo.at(-1);
  await setLabels(view, labels, false);
  desk.undo.pop();
  fill(byId("said"));
  if (view !== desk.view && state.shown.includes(view)) open(state.shown.indexOf(view));
}

function fix(finding) {
  const { view, whole } = desk;
  const position = whole?.report.findings.indexOf(finding) ?? -1;
  if (position < 0 || !canFix(view, finding) || !blocksToday(view, finding)) return;
  openFix({ ...view, evidence: whole.evidence }, finding, (file) => {
    written(file);
    if (markOf(view, position) !== "wrong") queue(() => setLabels(view, withLabel(view, label("wrong", position), () => false)), "Not saved");
  });
}

function written(file) {
  say(`Written to ${file}. Restart the proxy to use it.`);
  server.wake?.();
}

const queued = (work) => () => queue(work, "Not saved");
Object.assign(KEYS, {
  j: queued(() => go(1)),
  k: queued(() => go(-1)),
  r: queued(() => markVerdict("right")),
  w: queued(() => markVerdict("wrong")),
  y: queued(() => markFinding("right", desk.chosen)),
  n: queued(() => markFinding("wrong", desk.chosen)),
  f: queued(() => fix(desk.chosen)),
  m: queued(markMiss),
  x: queued(() => desk.view && setLabels(desk.view, [])),
  u: queued(undo),
});

function statusOf(view) {
  if (view.unsupported === undefined) return view.labels.length ? "partly labelled" : "";
  const words = view.report.verdict === "fail" ? ["false alarm", "rightly stopped"] : ["rightly passed", "miss"];
  return words[Number(view.unsupported)];
}

const blocksToday = (view, finding) => (view.today ? !lacks(view.today)(finding) : finding.blocking);

function todayOf({ today, report }) {
  if (!today) return "";
  const gained = today.findings.filter(lacks(report)).map((one) => (one.text ? `${one.rule} on “${one.text}”` : one.rule));
  return `with today's settings: ${today.verdict}${gained.length ? `, by ${gained.join(", ")}` : ""}`;
}

function keyButton(key, text, click, on, tone = "") {
  const attributes = { class: `plain ${tone}`, type: "button", "aria-keyshortcuts": key, "aria-pressed": on === undefined ? null : String(on) };
  // A press must not clear the selection that a miss is about.
  const mousedown = (event) => {
    event.preventDefault();
    document.activeElement.blur();
  };
  return h("button", { ...attributes, click, mousedown }, h("kbd", { "aria-hidden": "true" }, key), text);
}

function drawActions(view, finding, position) {
  const mark = markOf(view, position);
  return h(
    "div",
    { class: "actions" },
    keyButton("y", "Real fault", queued(() => markFinding("right", finding)), mark === "right", "good"),
    keyButton("n", "False alarm", queued(() => markFinding("wrong", finding)), mark === "wrong", "bad"),
    blocksToday(view, finding) && canFix(view, finding) && keyButton("f", "Silence…", () => fix(finding)),
    finding.blocking && !blocksToday(view, finding) && h("span", { class: "badge good" }, "no longer blocks"),
  );
}

function drawMarks(view) {
  const [stopped, mark] = [view.report.verdict === "fail", markOf(view, null)];
  const judged = view.report.verdict !== "unchecked" && [
    keyButton("r", stopped ? "Rightly stopped" : "Rightly passed", KEYS.r, mark === "right", "good"),
    keyButton("w", stopped ? "Wrongly stopped" : "Wrongly passed", KEYS.w, mark === "wrong", "bad"),
    keyButton("m", "Missed words", KEYS.m, view.labels.some((one) => one.mark === "miss"), "doubt"),
  ];
  const clear = view.labels.length > 0 && keyButton("x", "Clear", KEYS.x);
  fill(byId("marks"), h("div", {}, judged), h("div", {}, keyButton("k", "Previous", KEYS.k), keyButton("j", "Next", KEYS.j), clear));
}

function drawDesk() {
  const { view, whole, chosen } = desk;
  const recorded = view.door !== "file" && [`${view.door}, ${moment(view.time)}`, view.stopped ? "held back" : "delivered", view.report.id];
  const facts = [...(recorded || []), todayOf(view), !view.whole && view.report.verdict !== "unchecked" && "rests on private evidence"];
  const actions = (finding) => drawActions(view, finding, whole.report.findings.indexOf(finding));
  const shown = { ...whole, name: view.name, labels: view.labels, unsupported: view.unsupported, facts };
  desk.chosen = null;
  drawCase(byId("case"), shown, { first: chosen ?? wantedFinding(whole), actions, chose: (one) => (desk.chosen = one) });
  desk.chosen = chosen ?? desk.chosen;
  desk.drawn = JSON.stringify([view.labels, view.today ?? null]);
  drawMarks(view);
}

function drawDraftOf(root, view) {
  Object.assign(desk, { view: null, whole: null, chosen: null });
  root.classList.add("outdated");
  const drawn = (whole) => {
    if (state.shown[state.current] !== view) return;
    Object.assign(desk, { view, whole });
    root.classList.remove("outdated");
    drawDesk();
  };
  desk.loading = ask("open", { id: view.id }).then(drawn, (error) => desk.view ?? fill(root, h("p", { class: "wrong" }, error.message)));
}

function drawThresholdTab() {
  const root = byId("tab-threshold");
  const all = [...views.values()].filter((view) => (view.today ?? view.report).verdict !== "unchecked");
  const save = (threshold) => async () => written((await ask("set_threshold", { threshold })).file);
  const sample = button("link", () => narrow({ group: "Not labelled", sort: "random" }), "label drafts in random order");
  const share = (verdict) => {
    const own = all.filter((view) => view.report.verdict === verdict);
    return `${number(own.filter((view) => view.unsupported !== undefined).length)} of ${number(own.length)}`;
  };
  const apply = (threshold) => [
    h("button", { class: "primary", type: "button", disabled: threshold === server.threshold, click: queued(save(threshold)) }, `Use ${threshold}`),
    h("span", { class: "small" }, `Labelled: ${share("fail")} stopped drafts and ${share("pass")} passed ones. For rates that hold on all traffic, `, sample, "."),
  ];
  drawThreshold(root, all, server.threshold, apply, Number(root.dataset.at ?? server.threshold));
}

// The list keeps its order and members, so that nothing moves under a key press.
function redraw(changed) {
  const all = [...views.values()];
  const stopped = all.filter((view) => view.report.verdict === "fail").length;
  const totals = [count(all.length, "draft"), all.length && `${percent(stopped / all.length)} stopped`, `${number(all.filter((view) => view.unsupported !== undefined).length)} labelled`];
  byId("totals").textContent = [...totals, server.stale && `checking ${number(server.stale)} again`].filter(Boolean).join(" · ");
  const fresh = all.length - state.views.length;
  Object.assign(byId("fresh"), { hidden: fresh <= 0, textContent: `Show ${number(fresh)} new` });
  byId("empty").hidden = all.length > 0;
  const [touched, list] = [new Set(changed), byId("list")];
  list.querySelectorAll(".entry").forEach((entry, position) => {
    const view = state.shown[position];
    const tags = [...entry.querySelectorAll(".badge")].map((badge) => badge.textContent);
    if (touched.has(view) && String(tags) !== String(page.tags(view).filter(Boolean))) fill(entry, [...drawEntry(view, position).children]);
  });
  if (desk.view && desk.drawn !== JSON.stringify([desk.view.labels, desk.view.today ?? null])) drawDesk();
  if (!document.activeElement.matches("select")) offerFilters();
  drawTab();
}

function drawTab() {
  if (!views.size) return;
  if (!byId("tab-rates").hidden) drawRates(byId("tab-rates"), [...views.values()]);
  if (!byId("tab-threshold").hidden && !document.activeElement.matches("#tab-threshold input")) drawThresholdTab();
}

async function follow() {
  for (let changed = []; ; ) {
    let busy = false;
    try {
      const news = await ask("changes", { revision: server.revision });
      news.views.forEach(take);
      if (views.size > news.total) return location.reload(); // Some were pruned.
      changed.push(...news.views.map(({ id }) => views.get(id)));
      busy = news.unread + news.stale > 0;
      Object.assign(server, { revision: news.revision, stale: news.stale, threshold: news.threshold });
      byId("problem").textContent = "";
      if (news.unread && !state.views.length) byId("totals").textContent = `Reading ${number(views.size)} of ${number(news.total)}…`;
      else if (!state.views.length || (changed.length && (!busy || Date.now() > server.drawn + REDRAW_MS))) {
        if (!state.views.length) show([...views.values()]);
        redraw(changed.splice(0));
        server.drawn = Date.now();
      }
    } catch (error) {
      byId("problem").textContent = error.message;
    }
    await new Promise((resolve) => setTimeout((server.wake = resolve), busy ? 0 : POLL_MS));
    await desk.work;
  }
}

async function download() {
  const { text, left_out: leftOut } = await ask("export");
  const url = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  if (text) h("a", { href: url, download: "labelled.jsonl" }).click();
  URL.revokeObjectURL(url);
  const note = leftOut ? ` Left out, because their verdict rests on private evidence: ${number(leftOut)}.` : "";
  say(text ? `Exported ${count(text.split("\n").length - 1, "case")}.` : "No draft has a label to export.", note, " ");
}

Object.assign(page, {
  noun: "draft",
  draw: drawDraftOf,
  clear: () => {
    Object.assign(desk, { view: null, whole: null });
    fill(byId("marks"));
    byId("case").classList.remove("outdated");
  },
  groups: {
    "Not labelled": (view) => view.unsupported === undefined,
    Labelled: (view) => view.unsupported !== undefined,
    ...MISTAKES,
    "Changed by today's settings": (view) => !!view.today,
  },
  tags: (view) => [statusOf(view), view.today && view.today.verdict !== view.report.verdict && `now ${view.today.verdict}`],
  // Whether the labels call these findings false alarms; nothing, if they are not all labelled.
  wasWrong: (view, counts) => {
    const marks = view.report.findings.flatMap((finding, position) => (finding.blocking && counts(finding, view) ? [markOf(view, position)] : []));
    return marks.includes("right") ? false : marks.every(Boolean) || undefined;
  },
});
for (const tab of document.querySelectorAll(".tabs button")) tab.addEventListener("click", drawTab);
byId("export").addEventListener("click", () => queue(download, "Not exported"));
byId("fresh").addEventListener("click", () => {
  show([...views.values()]);
  redraw([]);
});
follow();
