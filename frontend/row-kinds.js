/** The kinds of row that a paper may have, and how each is laid out as a grid. */

import { sumOf, typedText } from "./format.js";
import { labelOf, namesIn, t } from "./language.js";
import { holdsADeed, valueIn } from "./papers.js";
import { config } from "./store.js";

/** @typedef {"taxes" | "lines" | "transactions" | "parties" | "parcels" | "reports"} RowKind */
/** @typedef {Place & Record<string, any>} SavedRow */
/**
 * @typedef {object} Grid
 * @property {Record<string, string>} columns each one's type of value
 * @property {(paper: Paper) => boolean} suits whether it is offered on a paper that has no such row
 * @property {boolean} [isStacked] a row takes several lines, so an empty cell says what it is for
 * @property {{column: string, gives: (paper: Paper) => string[]}} [sum] what is added up, and what
 *   it should give
 */

/** @type {Record<string, string>} that of a new party, on each type of paper that names some */
const USUAL_ROLES = {
  identity: "holder",
  "bank-details": "holder",
  payslip: "employee",
  deed: "seller",
  "loan-offer": "borrower",
  diagnostic: "owner",
  "tax-notice": "owner",
};
const ROLES = ["seller", "buyer", "borrower", "owner", "holder", "employee"];
const WITH_PARCELS = ["deed", "loan-offer", "diagnostic", "tax-notice"];
/** The types that a plan or a town hall's certificate may be given. */
const GENERAL = ["contract", "letter", "other"];

/** @type {(...names: string[]) => (paper: Paper) => string[]} */
const fields =
  (...names) =>
  (paper) =>
    names.map((name) => valueIn(paper, name));

/** @param {Paper} paper */
function changeOfBalance(paper) {
  const [opening, closing] = fields("openingBalance", "closingBalance")(paper);
  return opening && closing ? [sumOf([closing, String(-Number(opening))])] : [];
}

/** @param {Paper} paper */
const isBill = (paper) => config.billTypes.includes(paper.type);

/** @type {Record<RowKind, Grid>} */
export const GRIDS = {
  taxes: {
    columns: { rate: "figure", net: "amount", tax: "amount" },
    suits: isBill,
    sum: { column: "tax", gives: fields("tax") },
  },
  lines: {
    columns: {
      description: "text",
      quantity: "figure",
      unitPrice: "amount",
      taxRate: "figure",
      amount: "amount",
    },
    suits: isBill,
    sum: { column: "amount", gives: fields("net", "total") },
  },
  transactions: {
    columns: { date: "date", label: "text", amount: "amount" },
    suits: ({ type }) => type === "bank-statement",
    sum: { column: "amount", gives: changeOfBalance },
  },
  parties: {
    columns: {
      role: "role",
      surname: "text",
      givenNames: "text",
      birthDate: "date",
      marriedName: "text",
      legalForm: "text",
    },
    isStacked: true,
    // In a sale any paper may name someone, as the bill that proves an address does.
    suits: ({ type }) => type in USUAL_ROLES || holdsADeed(),
  },
  parcels: {
    columns: { value: "text" },
    suits: ({ type }) => WITH_PARCELS.includes(type) || (holdsADeed() && GENERAL.includes(type)),
  },
  reports: {
    columns: { kind: "report", date: "date", expiryDate: "date", isPositive: "finding" },
    suits: ({ type }) => type === "diagnostic",
  },
};
export const ROW_KINDS = /** @type {RowKind[]} */ (Object.keys(GRIDS));

/** @type {(paper: Paper, value: string) => Place | undefined} of a birth date or a parcel */
export const sightingOf = (paper, value) => paper.clues.sale?.sightings[value];

/** @type {(paper: Paper, kind: RowKind) => SavedRow[]} */
export const rowsOf = (paper, kind) =>
  kind === "parcels"
    ? paper.parcels.map((value) => ({ value, ...sightingOf(paper, value) }))
    : (paper[kind] ?? []);

/**
 * Each value that may be chosen in a column, with its label. The first is that of a new row.
 * @type {(valueType: string, paper: Paper) => string[][] | undefined}
 */
export function choicesFor(valueType, paper) {
  /** @type {(table: string, names: Iterable<string>) => string[][]} */
  const labelled = (table, names) => [...names].map((name) => [name, labelOf(`${table}.${name}`)]);
  if (valueType === "role")
    return labelled("party-role", new Set([USUAL_ROLES[paper.type] ?? "holder", ...ROLES]));
  if (valueType === "report") return [["", ""], ...labelled("report-kind", namesIn("report-kind"))];
  return valueType === "finding" ? Object.entries(t.findings) : undefined;
}

/** @type {(valueType: string, saved: unknown) => string} */
export const cellText = (valueType, saved) => typedText(valueType, String(saved ?? ""));

/** @type {(valueType: string, text: string) => string | boolean} */
export const cellValue = (valueType, text) => (valueType === "finding" ? text === "true" : text);

/** @type {(valueType: string, text: string) => boolean} a role alone names nobody */
export const isBlankCell = (valueType, text) => valueType === "role" || !text.trim();
