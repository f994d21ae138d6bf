/** @type {(count: number, ...words: string[]) => string} each of the words agrees */
const counted = (count, ...words) =>
  [count.toLocaleString("fr"), ...words.map((word) => (count > 1 ? `${word}s` : word))].join(" ");

/** @param {string[]} names one by its name, and several by their number */
const named = (names, noun = "document") =>
  names.length === 1 ? `« ${names[0]} »` : counted(names.length, noun);

/** @type {typeof import("./filing-en.js").filing} */
export const filing = {
  selection: "Sélection",
  select: (name) => `Sélectionner ${name}`,
  selectAll: "Sélectionner tout ce que retient le filtre",
  selected: (count) => counted(count, "pièce", "sélectionnée"),
  unselect: "Désélectionner",
  failed: (count, all) =>
    all > 1 ? `${counted(count, "échec")} sur ${all}` : "Cela n’a pas été fait",
  alsoTakes: (count) =>
    `Un document part en entier : cela emporte aussi ${counted(count, "pièce")} hors de votre sélection.`,

  approveTitle: (count) => `Valider ${counted(count, "pièce")} ?`,
  approveCount: (count) => `Valider ${counted(count, "pièce")}`,
  noDoubt: "Aucune valeur n’est incertaine.",
  inDoubt: (papers, values) =>
    `${counted(papers, "pièce")} encore à vérifier${values ? `, avec ${counted(values, "valeur", "incertaine")}` : ""}.`,
  underAlarm: (count) => `${counted(count, "pièce", "sûre")}, mais sous le coup d’une alerte.`,
  approveDoubts: "Valider aussi ces pièces, en l’état",
  alreadyApproved: (count) => `Déjà fait pour ${counted(count, "pièce")}.`,
  approved: (count) => `${counted(count, "pièce", "validée")}.`,
  nowInDoubt: "Cette pièce vient de passer « à vérifier ». Regardez-la d’abord.",

  fileName: "Nom du document",
  move: "Déplacer",
  moveTitle: (names) => `Déplacer ${named(names)}`,
  destination: "Vers le dossier",
  chooseFolder: "Choisissez un dossier",
  nowhereToMove: "Vous ne pouvez modifier aucun autre dossier. Créez-en un d’abord.",
  moved: (names, folder) => `Déplacé vers « ${folder} » : ${named(names)}.`,

  reorder: "Ordonner les documents",
  orderHelp: "La liste et les exports suivent cet ordre. Déplacez un document avec ses flèches.",
  orderKeys: "Vous pouvez aussi le faire glisser, ou taper ↑, ↓, Début ou Fin sur l’une d’elles.",
  orderIsSorted: "Ils sont rangés ici selon le tri du tableau.",
  moveUp: (name) => `Monter ${name}`,
  moveDown: (name) => `Descendre ${name}`,

  bin: "Corbeille",
  trash: "Mettre à la corbeille",
  trashFolder: "Mettre le dossier à la corbeille",
  trashAnyway: "Renoncer à l’envoi, et mettre le dossier à la corbeille ?",
  trashTitle: (names) => `Mettre ${named(names)} à la corbeille ?`,
  trashed: (names) => `À la corbeille : ${named(names)}.`,
  binOfFolders: (count) => `Corbeille (${counted(count, "dossier")})`,
  binHelp: "Jusqu’à sa suppression, ce qui est ici peut être restauré, avec ses corrections.",
  binIsEmpty: "La corbeille est vide.",
  erasedOn: (date) => `Sera supprimé le ${date}`,
  restore: "Restaurer",
  restored: (names) => `Restauré : ${named(names)}.`,
  erase: "Supprimer définitivement",
  emptyBin: "Vider la corbeille",
  eraseDocuments: (names) => `Supprimer définitivement ${named(names)} ?`,
  eraseFolders: (names) =>
    `Supprimer définitivement ${named(names, "dossier")}, avec tous les documents qui s’y trouvent ?`,
  isInBin: (name) => `« ${name} » est à la corbeille.`,
  documentHasLeft: "Ce document a été déplacé vers un autre dossier, ou supprimé.",
};
