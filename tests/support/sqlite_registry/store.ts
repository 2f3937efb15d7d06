import { createHash } from "node:crypto";
import { DatabaseSync } from "node:sqlite";
import { seededDraws } from "./entries.ts";

export class BadRequest extends Error {}

const NEAREST = 25;
const FIELDS =
  /^(identifier|displayName|type|url|version|tags|capabilities|publisher|(metadata|trustManifest|data)\..+)$/;
const publisherOf = (entry) => entry.identifier.split(":")[2];
const wordsOf = (text) => text.normalize().toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Every [dotted path, value] of a JSON value, through arrays. */
function termsOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((member) => termsOf(member, path));
  if (value === null || typeof value !== "object") return [[path, String(value)]];
  return Object.entries(value).flatMap(([key, member]) => termsOf(member, path ? `${path}.${key}` : key));
}

function trigramsOf(text) {
  const padded = wordsOf(text).map((word) => ` ${word} `);
  return new Set(padded.flatMap((word) => Array.from({ length: word.length - 2 }, (_, at) => word.slice(at, at + 3))));
}

function requireField(field) {
  if (!FIELDS.test(field)) throw new BadRequest(`unsupported field: ${field}`);
}

/** Entries in SQLite, with an FTS5 index for text and a table of terms for filters and facets. */
export class Store {
  #db = new DatabaseSync(":memory:");
  #vectors = [];
  #below = seededDraws(1);
  #timesAsked = new Map();
  #answers = new Map();
  #on;

  constructor(entries, on) {
    this.#on = on;
    this.#db.exec(`
      CREATE TABLE entries (id INTEGER PRIMARY KEY, identifier, name, type, publisher, updated, json);
      CREATE TABLE terms (id INTEGER, path, value, PRIMARY KEY (path, value, id)) WITHOUT ROWID;
      CREATE VIRTUAL TABLE words USING fts5(name, about, queries, tokenize = 'porter unicode61');
      BEGIN`);
    const addEntry = this.#db.prepare("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)");
    const addTerm = this.#db.prepare("INSERT OR IGNORE INTO terms VALUES (?, ?, ?)");
    const addWords = this.#db.prepare("INSERT INTO words (rowid, name, about, queries) VALUES (?, ?, ?, ?)");
    const tail = new Set(entries.map(({ identifier }) => identifier).sort().slice(entries.length / 2));
    entries.forEach((entry, id) => {
      const { identifier, displayName, type, updatedAt = null } = entry;
      const publisher = publisherOf(entry);
      addEntry.run(id, identifier, displayName, type, publisher, updatedAt, JSON.stringify(entry));
      for (const [path, value] of termsOf({ ...entry, publisher })) {
        if (FIELDS.test(path)) addTerm.run(id, path, value);
      }
      if (on("half-indexed") && id % 2 === 1) return;
      if (on("tail-not-indexed") && tail.has(identifier)) return;
      const queries = (entry.representativeQueries ?? []).slice(0, on("first-query-only") ? 1 : undefined);
      const texts = [
        on("names-not-indexed") ? "" : displayName,
        [entry.description, entry.tags, entry.capabilities].flat().join(" "),
        on("queries-not-indexed") ? "" : queries.join(" "),
      ];
      addWords.run(id, ...texts);
      if (on("top-k")) this.#vectors.push({ id, trigrams: trigramsOf(texts.join(" ")) });
    });
    this.#db.exec("COMMIT");
  }

  close() {
    this.#db.close();
  }

  /** The tables never change, and each page of a walk asks the same question. */
  #all(sql, ...values) {
    const question = sql + JSON.stringify(values);
    if (!this.#answers.has(question)) this.#answers.set(question, this.#db.prepare(sql).all(...values));
    return this.#answers.get(question);
  }

  entry(id) {
    return JSON.parse(this.#all("SELECT json FROM entries WHERE id = ?", id)[0].json);
  }

  /** The rows that match, best first, each with a relevance above zero. */
  match(text, filter) {
    const allowed = this.#filtered(filter);
    if (text === undefined) return [...allowed].map((id) => ({ id, relevance: 1 }));
    const rows = this.#ranked(text).filter(({ id }) => allowed.has(id));
    if (!this.#on("relative-cutoff")) return rows;
    return rows.filter(({ relevance }) => relevance >= 0.6 * rows[0].relevance);
  }

  #ranked(text) {
    const on = this.#on;
    if (on("non-ascii-crash")) btoa(text);
    if (on("text-ignored")) return this.#all("SELECT id, 1.0 / (1 + id * 0.01) AS relevance FROM entries");
    if (on("text-shuffled")) return this.#shuffled();
    if (on("top-k")) return this.#nearest(text);
    const terms = on("raw-match") ? text.trim().split(/\s+/) : wordsOf(text).map((word) => `"${word}"`);
    if (terms.length === 0) return [];
    const rows = this.#all(
      "SELECT rowid AS id, -bm25(words, 4, 1, 2) AS relevance FROM words WHERE words MATCH ? ORDER BY 2 DESC, 1",
      terms.join(on("all-words") ? " AND " : " OR "),
    );
    if (on("unranked")) return rows.map(({ id }) => ({ id, relevance: 1 / (1 + id) })).sort((a, b) => a.id - b.id);
    if (!on("ranking-reversed")) return rows;
    // The scores still descend, so only the entries show the fault.
    return rows.map(({ relevance }, rank) => ({ id: rows.at(-1 - rank).id, relevance }));
  }

  /** A shuffle goes by the request and by how often it was sent, so that requests which race get the same replies. */
  seedWith(body) {
    this.#timesAsked.set(body, (this.#timesAsked.get(body) ?? 0) + 1);
    this.#below = seededDraws(
      createHash("sha256").update(`${this.#timesAsked.get(body)} ${body}`).digest().readUInt32BE(),
    );
  }

  /** Scores go by position. Drawn ones would now and then rise from one page to the next, which is another fault. */
  #shuffled() {
    const rows = this.#all("SELECT id FROM entries").map(({ id }) => ({ id, lot: this.#below(2 ** 32) }));
    return rows.sort((a, b) => a.lot - b.lot).map(({ id }, rank) => ({ id, relevance: 1 / (1 + rank * 0.01) }));
  }

  #nearest(text) {
    const wanted = [...trigramsOf(text)];
    const rows = this.#vectors.map(({ id, trigrams }) => {
      const shared = wanted.filter((trigram) => trigrams.has(trigram)).length;
      return { id, relevance: (shared + 0.1) / Math.sqrt(trigrams.size) };
    });
    return rows.sort((a, b) => b.relevance - a.relevance).slice(0, NEAREST);
  }

  #filtered(filter) {
    const on = this.#on;
    const clauses = [];
    const bound = [];
    for (const [field, given] of Object.entries(on("filter-ignored") ? {} : filter ?? {})) {
      requireField(field);
      let values = on("filter-string-spread") ? [...given] : [given].flat();
      if (on("filter-first-value")) values = values.slice(0, 1);
      if (field === "publisher" && on("publisher-prefix")) {
        clauses.push("EXISTS (SELECT 1 FROM json_each(?) WHERE identifier LIKE 'urn:air:' || value || '%')");
      } else {
        clauses.push("id IN (SELECT id FROM terms WHERE path = ? AND value IN (SELECT value FROM json_each(?)))");
        bound.push(field);
      }
      bound.push(JSON.stringify(values));
    }
    const hasWhere = clauses.length > 0 || (on("empty-filter-crash") && filter !== undefined);
    const where = hasWhere ? `WHERE ${clauses.join(on("filter-keys-or") ? " OR " : " AND ")}` : "";
    return new Set(this.#all(`SELECT id FROM entries ${where}`, ...bound).map(({ id }) => id));
  }

  /** The first row of each publisher. */
  collapse(rows) {
    const groups = Map.groupBy(rows, ({ id }) => publisherOf(this.entry(id)));
    return [...groups.values()].map(([best]) => best);
  }

  buckets(rows, field) {
    requireField(field);
    return this.#all(
      `SELECT value, count(*) AS count FROM terms WHERE path = ? AND +id IN (SELECT value FROM json_each(?))
       GROUP BY value ORDER BY 2 DESC, 1`,
      field,
      JSON.stringify(rows.map(({ id }) => id)),
    );
  }

  list(filter, orderBy) {
    const conditions = filter ? filter.split(/\s+AND\s+/).map(listCondition) : [];
    const where = ["1", ...conditions.map(({ sql }) => sql)].join(" AND ");
    const order = orderBy ? `${listOrder(orderBy)}, identifier` : "identifier";
    return this.#all(
      `SELECT id FROM entries WHERE ${where} ORDER BY ${order}`,
      ...conditions.map(({ value }) => value),
    );
  }
}

function listCondition(text) {
  const [, field, value] = text.trim().match(/^(\w+)\s*[=>]\s*'([^']*)'$/) ?? [];
  const oneOf = (column) => ({
    sql: `${column} IN (SELECT value FROM json_each(?))`,
    value: JSON.stringify(value.split(",")),
  });
  if (field === "type") return oneOf("type");
  if (field === "publisherId") return oneOf("publisher");
  if (field === "displayName") return { sql: "name = ? COLLATE NOCASE", value };
  if (field === "updatedAfter") return { sql: "julianday(updated) > julianday(?)", value };
  throw new BadRequest(`unsupported filter: ${text}`);
}

function listOrder(text) {
  const [, field, direction = ""] = text.match(/^(displayName|updatedAt)( ASC| DESC)?$/) ?? [];
  if (!field) throw new BadRequest(`unsupported orderBy: ${text}`);
  return (field === "displayName" ? "name" : "updated") + direction;
}
