// One case: its draft and findings beside its evidence.

const QUOTES = 3;
const FOUND_AT_ONCE = 200;
const STATUS = {
  supported: "Supported",
  unsupported: "Not supported",
  contradicted: "Contradicted",
  "not-a-claim": "Claims nothing",
};

const claimStatus = (claim) => STATUS[claim.status] + (claim.tier === "judge" ? ", says the judge" : "");
const pill = (verdict) => h("span", { class: `pill ${verdict}` }, verdict);
const meet = (a, b) => !a.span || !b.span || (a.span[0] < b.span[1] && b.span[0] < a.span[1]);
const about = (finding, claim) =>
  finding.call === claim.call &&
  finding.pointer === claim.pointer &&
  (finding.span || finding.pointer !== undefined) &&
  meet(finding, claim);
const toneOf = (finding) => (finding.blocking ? "fault" : "warning");
const placesOf = (result, kind) => result.evidence.map((place) => ({ ...place, kind }));
const placesAgainst = (finding) => placesOf(finding, finding.certain ? "against" : "near");

function drawDraft(draft, view, choose, controls) {
  const own = (results) => results.filter((result) => (result.call ?? null) === draft.call);
  const claims = own(view.report.claims).map((claim) => ({ ...claim, claim }));
  const missed = (view.labels ?? []).filter(({ span }) => span).map(({ span }) => ({ span, kind: "missed" }));
  const faults = own([...view.report.findings.map((one) => ({ ...one, kind: toneOf(one) })), ...missed]);
  const drawOne = (row) => {
    const text = codePoints(row[3] ?? "");
    const marks = placedIn(row, faults);
    const nodes = [];
    let at = 0;
    for (const { span, claim } of placedIn(row, claims).sort((a, b) => a.span[0] - b.span[0])) {
      if (span[0] < at || !text.length) continue;
      const attributes = { class: `claim ${claim.status}`, role: "button", tabindex: 0, title: claimStatus(claim) };
      const node = h("span", { ...attributes, click: () => choose(claim) }, marked(text, ...span, marks));
      node.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        choose(claim);
      });
      controls.push([node, claim]);
      nodes.push(...marked(text, at, span[0], marks), node);
      at = span[1];
    }
    return drawRow(row, [...nodes, ...marked(text, at, text.length, marks)]);
  };
  return h(
    "div",
    { class: "pad draft" },
    draft.tool !== null && h("p", { class: "call" }, "Pending call ", h("code", {}, draft.tool)),
    draft.rows.map(drawOne),
  );
}

function quoteDraft(view, finding) {
  const draft = view.drafts.find((one) => one.call === (finding.call ?? null));
  const quotes = (draft?.rows ?? []).flatMap((row) => placedIn(row, [finding]).map((mark) => [row, mark])).slice(0, QUOTES);
  const words = quotes.map(([row, { span }]) => h("span", {}, excerpt(row, { span, kind: toneOf(finding) })));
  return (words.length > 0 || finding.text) && drawQuote(draft?.tool ?? "Draft", words.length ? words : [finding.text]);
}

function quoteEvidence(view, places) {
  const quotes = places.flatMap((place) => {
    const rows = view.evidence.find((item) => item.id === place.id)?.rows ?? [];
    const found = rows.flatMap((row) => placedIn(row, [place]).map((mark) => [row, mark]));
    // A place with no span is a whole item, which is worth quoting only if it is brief.
    const brief = rows.length <= QUOTES && rows.every((row) => (row[3] ?? "").length < QUOTED_CHARS);
    const whole = brief ? rows.map((row) => [row, { span: [0, codePoints(row[3] ?? "").length], kind: "whole" }]) : [];
    return (found.length ? found : whole).slice(0, QUOTES).map((quote) => [place.id, quote]);
  });
  const nodes = quotes.slice(0, 10 * QUOTES).map(([id, quote]) => [id, h("span", {}, excerpt(...quote))]);
  const unlike = [...new Map(nodes.map((pair) => [pair[0] + pair[1].textContent, pair])).values()];
  const shown = [...Map.groupBy(unlike.slice(0, QUOTES), ([id]) => id)];
  const more = unlike.length > QUOTES && h("span", { class: "quiet small" }, "More is marked in the evidence.");
  return [...shown.map(([id, own]) => drawQuote(`Evidence ${id}`, own.map(([, node]) => node))), more];
}

const drawQuote = (source, lines) =>
  h("span", { class: "quote" }, h("span", { class: "source" }, source), h("span", { class: "lines", dir: "auto" }, lines));

// A finding quotes its own words and evidence, since the draft and the evidence may be far away.
function drawFinding(view, finding, choose, controls, actions) {
  const node = button(
    "what",
    () => choose(finding),
    h(
      "span",
      { class: "head" },
      h("code", {}, finding.rule),
      h("span", { class: "quiet" }, finding.certain ? "decided in code" : "an estimate", !finding.blocking && ", does not block"),
    ),
    h("span", { class: "message" }, finding.message),
    quoteDraft(view, finding),
    quoteEvidence(view, placesAgainst(finding)),
    finding.fix && h("span", { class: "fix" }, finding.fix),
  );
  controls.push([node, finding]);
  return h("div", { class: `finding card ${toneOf(finding)}` }, node, actions?.(finding));
}

function drawItem(item, places) {
  const drawOne = (row) => {
    const text = codePoints(row[3] ?? "");
    return drawRow(row, marked(text, 0, text.length, placedIn(row, places), true));
  };
  const rows = folded(item.rows, (row) => placedIn(row, places).length > 0, drawOne, "row");
  return h(
    "section",
    { class: `item card${places.length ? " lit" : ""}` },
    h(
      "header",
      {},
      h("code", {}, item.id),
      h("span", { class: "quiet about" }, item.about),
      h("span", { class: `tag ${item.kind}` }, item.kind),
    ),
    h("div", { class: "pad" }, item.kind === "private" ? h("span", { class: "quiet" }, "Not shown.") : rows),
  );
}

function drawEvidence(pane, view, places) {
  const byId = Map.groupBy(places, (place) => place.id);
  const items = folded(view.evidence, (item) => byId.has(item.id), (item) => drawItem(item, byId.get(item.id) ?? []), "item");
  pane.replaceChildren(h("div", { class: "stack" }, items.length ? items : h("p", { class: "quiet" }, "None was given.")));
  const first = pane.querySelector("mark.against") ?? pane.querySelector("mark") ?? pane.querySelector(".lit > header");
  pane.scrollTop = 0;
  if (first) reveal(pane, first);
}

// The browser's own search does not see what is folded.
function placesOfWords(view, words) {
  const pattern = new RegExp(words.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`), "giu");
  return view.evidence.flatMap(({ id, rows }) =>
    rows.flatMap(([pointer, , , text]) => {
      let [unit, point] = [0, 0];
      return [...(text ?? "").matchAll(pattern)].map(({ 0: found, index }) => {
        [unit, point] = [index, point + codePoints(text.slice(unit, index)).length];
        return { id, pointer: pointer ?? undefined, span: [point, point + codePoints(found).length], kind: "found" };
      });
    }),
  );
}

function drawSearch(pane, view) {
  const found = h("span", { role: "status" });
  const input = ({ target }) => {
    const places = target.value.trim() ? placesOfWords(view, target.value.trim()) : [];
    const shown = places.length > FOUND_AT_ONCE ? `; the first ${FOUND_AT_ONCE} are marked` : "";
    found.textContent = target.value.trim() && `${number(places.length)} found${shown}`;
    drawEvidence(pane, view, places.slice(0, FOUND_AT_ONCE));
  };
  return h("span", { class: "legend" }, found, h("input", { class: "find", type: "search", placeholder: "Find", "aria-label": "Find in the evidence", input }));
}

// What stands behind a chosen sentence: for screen readers, and where the evidence is far below.
function drawChoice(note, view, claim, places) {
  const ids = [...new Set(places.map((place) => place.id))];
  const source = ids.length ? ` · evidence: ${ids.join(", ")}` : " · no evidence stands behind it";
  fill(note, h("b", {}, claimStatus(claim)), source, h("span", { class: "quotes" }, quoteEvidence(view, places)));
}

function drawHeading(view) {
  const { report } = view;
  const facts = [
    report.risk !== undefined && `risk ${report.risk.toFixed(2)}`,
    report.abstained && "declines to answer",
    ...(view.facts ?? []),
    view.unsupported !== undefined && `labelled ${view.unsupported ? "unsupported" : "supported"}`,
  ];
  return h("header", { class: "heading" }, pill(report.verdict), h("h2", {}, view.name), h("span", { class: "quiet" }, facts.filter(Boolean).join(" · ")));
}

function drawQuestion(view) {
  const turns = view.turns ?? (view.question ? [["asked", view.question]] : []);
  const lines = turns.map(([role, text]) => h("p", { "data-role": role, dir: "auto" }, text));
  return lines.length > 0 && h("div", { class: "question", tabindex: 0, role: "region", "aria-label": "Before the draft" }, lines);
}

function drawSkipped(skipped) {
  const head = [h("code", {}, skipped.check), h("span", { class: "quiet" }, "not checked", !skipped.blocking && ", does not block")];
  return h(
    "div",
    { class: "finding card what warning" },
    h("span", { class: "head" }, head),
    h("span", { class: "message" }, skipped.reason),
    h("span", { class: "fix" }, skipped.remedy),
  );
}

function drawSecondOpinion(view) {
  const { cost, claims } = view.report;
  if (!cost) return null;
  const decided = claims.filter((claim) => claim.tier === "judge");
  const price = cost.usd === undefined ? "price unknown" : `$${cost.usd.toFixed(6)}`;
  const paid = cost.cached ? "from the cache, at no cost" : `${count(cost.input_tokens + cost.output_tokens, "token")}, ${price}`;
  const words = (claim) => {
    const rows = view.drafts.find((one) => one.call === (claim.call ?? null))?.rows ?? [];
    return rows.flatMap((row) => placedIn(row, [claim]).map(({ span }) => codePoints(row[3] ?? "").slice(...span))).join(" ");
  };
  const lines = decided.map((claim) => h("p", { dir: "auto" }, h("b", {}, `${STATUS[claim.status]}: `), words(claim)));
  return h("div", { class: "second-opinion quiet small" }, h("p", {}, `The judge ${cost.model} decided ${count(decided.length, "claim")} (${paid}).`), lines);
}

// `first` is the finding to start on. `actions` draws what stands under a finding, and `chose` hears each choice.
function drawCase(root, view, { first, actions, chose } = {}) {
  const { report } = view;
  const controls = [];
  const pane = h("div", { class: "evidence", tabindex: 0, role: "region", "aria-label": "Evidence" });
  const note = h("p", { class: "choice", "aria-live": "polite" });
  const text = h("div", { class: "drafts card" });
  const list = h("div", { class: "stack cards" });
  const choose = (chosen, byHand = true) => {
    const faults = chosen.rule ? [chosen] : report.findings.filter((finding) => about(finding, chosen));
    for (const [node, result] of controls) {
      const on = result === chosen || faults.includes(result) || (!!chosen.rule && !result.rule && !!about(chosen, result));
      node.setAttribute("aria-pressed", on);
    }
    const tone = chosen.status === "unsupported" ? "near" : "for";
    const places = [...(chosen.rule ? [] : placesOf(chosen, tone)), ...faults.flatMap(placesAgainst)];
    drawEvidence(pane, view, places);
    if (chosen.rule || !byHand) fill(note);
    else drawChoice(note, view, chosen, places);
    const sentence = text.querySelector("[aria-pressed=true]");
    if (chosen.rule && sentence) reveal(text, sentence);
    const card = list.querySelector(".what[aria-pressed=true]");
    if (card) reveal(list, card.parentNode);
    if (chosen.rule || byHand) chose?.(chosen);
  };
  fill(text, view.drafts.map((draft) => drawDraft(draft, view, choose, controls)));
  const findings = report.findings.map((one) => drawFinding(view, one, choose, controls, actions));
  const notes = [...findings, ...report.not_checked.map(drawSkipped)];
  fill(list, notes);
  const legend = ["supported", "unsupported", "contradicted"].map((one) => h("span", { class: `claim ${one}` }, one));
  const checked = report.checked.length > 0 && `Checked: ${report.checked.join(", ")}.`;
  const read = view.drafts.length > 0;
  const left = [
    read && h("div", { class: "stack" }, h("h3", {}, "Draft", h("span", { class: "legend" }, legend)), text, note),
    notes.length > 0 && h("div", { class: "stack findings" }, h("h3", {}, notes.length > 1 ? `Findings: ${notes.length}` : "Findings"), list),
    drawSecondOpinion(view),
    h("p", { class: "quiet small" }, checked, report.scorer && ` Scorer: ${report.scorer}.`),
  ];
  const right = read && h("div", { class: "stack beside" }, h("h3", {}, "Evidence", drawSearch(pane, view)), pane);
  const question = drawQuestion(view);
  fill(root, drawHeading(view), question, h("div", { class: "sides" }, h("div", { class: "stack" }, left), right));
  if (question && (view.turns || view.transcript)) question.scrollTop = question.scrollHeight;
  const opening = first ?? report.findings[0] ?? report.claims.find((claim) => claim.evidence.length);
  if (opening) choose(opening, false);
  else drawEvidence(pane, view, []);
}
