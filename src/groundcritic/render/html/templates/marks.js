// Drawing text with marks on it. Users' text only ever becomes text nodes.

const CONTEXT_CHARS = 400;
const FOLD_CHARS = 4000;
const CONTEXT_ROWS = 4;
const FOLD_ROWS = 60;
const ROWS_AT_ONCE = 500;
const NEAR_CHARS = 110;
const QUOTED_CHARS = 320;

function h(tag, attributes, ...children) {
  const drawn = ["svg", "path"].includes(tag);
  const node = drawn ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const byId = (id) => document.getElementById(id);
const fill = (node, ...children) => node.replaceChildren(...children.flat().filter(Boolean));
const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const moment = (seconds) => new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const button = (kind, click, ...children) => h("button", { class: kind, type: "button", click }, ...children);

// Scrolls `pane`, and never the page, until `node` is in view.
function reveal(pane, node) {
  const [frame, box] = [pane.getBoundingClientRect(), node.getBoundingClientRect()];
  if (box.top >= frame.top && box.bottom <= frame.bottom) return;
  pane.scrollTop += box.top - frame.top - Math.max(8, (frame.height - box.height) / 2);
}

// A button that stands for content until it is asked for, so that a huge input stays quick.
function fold(label, draw) {
  const unfold = ({ target }) => {
    const opened = h("span", { class: "opened", tabindex: -1 }, draw());
    target.replaceWith(opened);
    opened.focus({ preventScroll: true });
  };
  return button("fold", unfold, label);
}

// Spans count code points, and JavaScript's strings count UTF-16 units.
function codePoints(text) {
  const points = /[\ud800-\udbff]/.test(text) ? Array.from(text) : null;
  return {
    length: (points ?? text).length,
    slice: (start, end) => (points ? points.slice(start, end).join("") : text.slice(start, end)),
  };
}

function plain(text, start, end, foldable) {
  if (!foldable || end - start < FOLD_CHARS) return [text.slice(start, end)];
  const [low, high] = [start + CONTEXT_CHARS, end - CONTEXT_CHARS];
  const hidden = fold(`Show ${count(high - low, "more character")}`, () => text.slice(low, high));
  return [text.slice(start, low), hidden, text.slice(high, end)];
}

// The part of `text` from start to end. Marks are {span, kind}, and may overlap.
function marked(text, start, end, marks, foldable = false) {
  const inside = marks.filter(({ span }) => span[0] < end && span[1] > start);
  const cuts = inside.flatMap(({ span }) => span).filter((cut) => cut > start && cut < end);
  const edges = [...new Set([start, ...cuts, end])].sort((a, b) => a - b);
  return edges.slice(1).flatMap((high, index) => {
    const low = edges[index];
    const kinds = inside.filter(({ span }) => span[0] <= low && high <= span[1]).map(({ kind }) => kind);
    if (!kinds.length) return plain(text, low, high, foldable);
    return [h("mark", { class: [...new Set(kinds)].join(" ") }, text.slice(low, high))];
  });
}

// Those of `places` that fall in a row, each with a span into the row's text.
function placedIn([pointer, , , text], places) {
  const whole = [0, (text ?? "").length];
  return places.flatMap((place) => {
    const own = place.pointer ?? "";
    if (own === (pointer ?? "") && (place.span || place.pointer !== undefined)) {
      return [{ ...place, span: place.span ?? whole }];
    }
    return own && !place.span && pointer?.startsWith(`${own}/`) ? [{ ...place, span: whole }] : [];
  });
}

function drawRow([pointer, depth, key], content) {
  if (pointer === null) return h("div", { class: "prose", dir: "auto" }, content);
  const row = h("div", { class: "row" }, key !== null && h("span", { class: "key" }, key), h("span", {}, content));
  row.style.setProperty("--depth", Math.min(depth, 12));
  return row;
}

// A marked place with the rest of its sentence, as far as is near.
function excerpt([, , key, whole], mark) {
  const [text, [start, end]] = [codePoints(whole ?? ""), mark.span];
  const stop = /(?<=[.!?])\s+|(?<=[。！？])|\n/;
  const before = text.slice(Math.max(0, start - NEAR_CHARS), start).split(stop);
  const cut = Math.min(end, start + QUOTED_CHARS);
  const words = text.slice(start, cut);
  const after = cut < end ? ["…", ""] : /[.!?。！？\n]$/.test(words) ? ["", ""] : text.slice(end, end + NEAR_CHARS).split(stop);
  return [
    key !== null && h("span", { class: "key" }, key),
    before.length === 1 && start > NEAR_CHARS ? `… ${before[0].replace(/^\S{0,20}\s/, "")}` : before.at(-1),
    h("mark", { class: mark.kind }, words),
    after.length === 1 && end + NEAR_CHARS < text.length ? `${after[0].replace(/\s\S{0,20}$/, "")} …` : after[0],
  ];
}

// Every entry of a short list; of a long one, those that `matter` and their neighbours.
function folded(entries, matters, draw, noun) {
  if (entries.length <= FOLD_ROWS) return entries.map(draw);
  const keep = entries.map((_, index) => index < CONTEXT_ROWS);
  entries.forEach((entry, index) => {
    if (matters(entry)) keep.fill(true, Math.max(0, index - CONTEXT_ROWS), index + CONTEXT_ROWS + 1);
  });
  const rest = (low, high) =>
    fold(`Show ${count(high - low, `more ${noun}`)}`, () => {
      const end = Math.min(high, low + ROWS_AT_ONCE);
      return [...entries.slice(low, end).map(draw), end < high && rest(end, high)];
    });
  const nodes = [];
  for (let index = 0; index < entries.length; ) {
    const next = keep.indexOf(true, index);
    const end = next === -1 ? entries.length : next;
    nodes.push(end === index ? draw(entries[index]) : rest(index, end));
    index = Math.max(end, index + 1);
  }
  return nodes;
}
