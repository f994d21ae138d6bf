/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} names one by its name, and several by their number */
const named = (names, noun = "document") =>
  names.length === 1 ? `“${names[0]}”` : counted(names.length, noun);

export const filing = {
  selection: "Selection",
  select: (/** @type {string} */ name) => `Select ${name}`,
  selectAll: "Select all that the filter keeps",
  selected: (/** @type {number} */ count) => `${counted(count, "paper")} selected`,
  unselect: "Unselect",
  /** @type {(count: number, all: number) => string} */
  failed: (count, all) => (all > 1 ? `${count} of ${all} could not be done` : "This was not done"),
  alsoTakes: (/** @type {number} */ count) =>
    `A document goes whole: this also takes ${counted(count, "paper")} that you did not select.`,

  approveTitle: (/** @type {number} */ count) => `Approve ${counted(count, "paper")}?`,
  approveCount: (/** @type {number} */ count) => `Approve ${counted(count, "paper")}`,
  noDoubt: "No value is in doubt.",
  /** @type {(papers: number, values: number) => string} */
  inDoubt: (papers, values) =>
    `${counted(papers, "paper")} still to check${values ? `, with ${counted(values, "value")} in doubt` : ""}.`,
  underAlarm: (/** @type {number} */ count) =>
    `${counted(count, "paper")} sure, but under an alarm.`,
  approveDoubts: "Also approve these, as they stand",
  alreadyApproved: (/** @type {number} */ count) => `${counted(count, "paper")} already approved.`,
  approved: (/** @type {number} */ count) => `${counted(count, "paper")} approved.`,
  nowInDoubt: "This paper has just become one to check. Look at it first.",

  fileName: "Document name",
  move: "Move",
  moveTitle: (/** @type {string[]} */ names) => `Move ${named(names)}`,
  destination: "To the folder",
  chooseFolder: "Choose a folder",
  nowhereToMove: "There is no other folder that you may add to. Make one first.",
  /** @type {(names: string[], folder: string) => string} */
  moved: (names, folder) => `Moved to “${folder}”: ${named(names)}.`,

  reorder: "Order the documents",
  orderHelp: "The list and the exports follow this order. Use the arrows to move a document.",
  orderKeys: "You can also drag it, or press ↑, ↓, Home or End on one of its arrows.",
  orderIsSorted: "They stand here as the table is sorted.",
  moveUp: (/** @type {string} */ name) => `Move ${name} up`,
  moveDown: (/** @type {string} */ name) => `Move ${name} down`,

  bin: "Bin",
  trash: "Put in the bin",
  trashFolder: "Put the folder in the bin",
  trashAnyway: "Give up sending, and put the folder in the bin?",
  trashTitle: (/** @type {string[]} */ names) => `Put ${named(names)} in the bin?`,
  trashed: (/** @type {string[]} */ names) => `In the bin: ${named(names)}.`,
  binOfFolders: (/** @type {number} */ count) => `Bin (${counted(count, "folder")})`,
  binHelp: "Until it is erased, what is here can be restored, with its corrections.",
  binIsEmpty: "The bin is empty.",
  erasedOn: (/** @type {string} */ date) => `Will be erased on ${date}`,
  restore: "Restore",
  restored: (/** @type {string[]} */ names) => `Restored: ${named(names)}.`,
  erase: "Erase for good",
  emptyBin: "Empty the bin",
  eraseDocuments: (/** @type {string[]} */ names) => `Erase ${named(names)} for good?`,
  eraseFolders: (/** @type {string[]} */ names) =>
    `Erase ${named(names, "folder")} for good, with every document inside?`,
  isInBin: (/** @type {string} */ name) => `“${name}” is in the bin.`,
  documentHasLeft: "This document has been moved to another folder, or erased.",
};
