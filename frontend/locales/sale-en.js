/** The words of a sale's view. */

/** @type {(words: string) => (count: number) => string} */
const counted = (words) => (count) => `${count} ${words}`;

export const sale = {
  title: "The sale",
  open: "The sale: checklist and people",
  see: "See the sale",
  none: "The checklist starts once the folder holds a compromis or a promesse de vente.",
  parcels: (/** @type {string[]} */ parcels) =>
    `${parcels.length > 1 ? "parcels" : "parcel"} ${parcels.join(", ")}`,
  signing: (/** @type {string} */ date) => `to be signed by ${date}`,
  exports: { pdf: "Exhibits, with the checklist (PDF)", xlsx: "Workbook (Excel)" },
  /** @type {Record<string, string>} where a bill's word for the field would mislead */
  fieldLabels: {
    "bank-details.seller": "Holder",
    "deed.dueDate": "To be signed by",
    "loan-offer.total": "Sum lent",
    "tax-notice.total": "To pay",
  },

  people: "People",
  nobody: "No paper of this folder names a party.",
  bornOn: (/** @type {string} */ date) => `Born ${date}`,
  marriedName: (/** @type {string} */ name) => `Married name: ${name}`,
  differs: "Differs",

  checklist: "Checklist",
  states: {
    present: "There",
    expired: "Out of date",
    missing: "Missing",
    "to-confirm": "To confirm",
    "not-needed": "Not needed",
  },
  /** @type {Record<string, (count: number) => string>} */
  counts: {
    present: counted("there"),
    expired: counted("out of date"),
    missing: counted("missing"),
    "to-confirm": counted("to confirm"),
  },
  judgedOn: (/** @type {string} */ date) => `Validity is judged on ${date}.`,
  caveat: "This list is an aid, and not legal advice.",
  copyRequest: "Copy what to ask for",
  toRenew: (/** @type {string} */ label) => `${label} (to renew)`,

  tick: "Tick",
  edit: "Edit",
  asFound: "As Liasse finds it",
  months: "Valid for (months)",
  note: "Note",
  resetItem: "Take back my changes",
  removeItem: "Remove from the list",
  add: "Add",
  addTo: (/** @type {string} */ title) => `Add a paper: ${title}`,
  itemLabel: "Paper to ask for",
  reset: "Reset",
  resetList: "Reset this folder’s checklist",
  resetListDoes: "The states, periods, notes and items that were entered here are erased.",
  officeList: "The office’s list",
  officeListDoes:
    "What you write here changes the standard list for every sale, and is written like it. Leave it empty to use the standard list as it is.",
  officeChanges: "The office’s changes",
  officeExample: `# For example, to change a period:
[proof-of-address]
months = 12

# To add a paper for the property:
[survey-plan]
label = "Boundary survey"
of = "property"`,
  shippedList: "The standard list",
};
