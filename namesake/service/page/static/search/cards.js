// The view with one card for each meaning.

import { go } from "../address.js";
import { get } from "../api.js";
import { count, disclosure, h } from "../dom.js";
import { UNKNOWN, confident, heading } from "../entity.js";
import { reasons, words } from "../reasons.js";
import { explainable, snippet } from "./hit.js";
import { toward } from "./results.js";

const SHOWN_AT_FIRST = 2;
const MOST_WORDS = 10;

export function cards(results) {
  const groups = results.groups.toSorted((one, other) => one.hits[0].rank - other.hits[0].rank);
  const strays = groups.filter(({ stray }) => stray).flatMap(({ hits }) => hits);
  const meanings = groups.filter(({ stray }) => !stray).map((group) => card(group, results));
  return h("div.cards", {}, meanings, strays.length > 0 && strayCard(strays, results));
}

function card(group, results) {
  const { entity, label, hits, confidence, hue } = group;
  const panel = h("div.panel", { hidden: true });
  const facts = [h("strong", {}, count(hits.length, "hit")), confident(confidence)];
  return h(
    entity ? "article.card" : "article.card.unknown",
    { hue },
    heading(label, entity, `${UNKNOWN}. These hits resemble each other.`, facts),
    members(hits, results),
    h(
      "footer",
      {},
      rankFirst(group, results.request),
      entity && disclosure("Other names", panel, (signal) => otherNames(entity, results.request, signal)),
      disclosure("Why?", panel, () => why(group)),
    ),
    panel,
  );
}

function strayCard(hits, results) {
  const facts = h("strong", {}, count(hits.length, "hit"));
  const description = "They lack the name, or resemble no entity and no other hit.";
  return h(
    "article.card.unknown",
    { hue: null },
    heading("Other hits", null, description, facts),
    members(hits, results),
  );
}

function members(hits, results) {
  const all = hits.map((hit) => h("div.hit", {}, explainable(hit, results)));
  const later = all.splice(SHOWN_AT_FIRST);
  const rest = later.length > 0 && h("details", {}, h("summary", {}, count(later.length, "more hit")), later);
  return h("div.members", {}, all, rest);
}

function rankFirst(group, { entity = "", like = "" }) {
  const wanted = toward(group);
  const isOn = wanted.entity === entity && wanted.like === like;
  const onclick = () => go(isOn ? { entity: "", like: "" } : wanted);
  return h("button", { id: `first-${group.positions[0]}`, onclick, ariaPressed: String(isOn) }, "Rank first");
}

function why({ entity, hits }) {
  const uses = Map.groupBy(
    hits.flatMap(({ placement }) => placement.words),
    (word) => word.toLowerCase(),
  );
  const commonest = [...uses.values()].sort((one, other) => other.length - one.length).map(([word]) => word);
  const shared = entity
    ? "Words that its hits share with the entity's text, or with each other"
    : "Words that its hits share";
  const sure = hits.filter(({ placement }) => placement.confidence >= 0.5).length;
  const verdict = entity ? "to be about this entity" : "to be about nothing that the knowledge base has";
  return reasons(
    [shared, words(commonest.slice(0, MOST_WORDS))],
    ["Hit by hit", `${sure} of ${hits.length} are more likely than not ${verdict}.`],
  );
}

async function otherNames(entity, { q }, signal) {
  const { names, hits } = await get("page/more", { q, entity: entity.title }, { signal });
  if (!names.length) return h("p", {}, "The knowledge base has no other name for it.");
  const found = hits.length ? count(hits.length, "more hit") : "No more hits";
  return [h("p", {}, `${found} under `, words(names)), hits.map((hit) => h("div.hit", {}, snippet(hit)))];
}
