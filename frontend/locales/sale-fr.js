/** The words of a sale's view. */

/** @type {(adjective: string) => (count: number) => string} */
const counted = (adjective) => (count) => `${count} ${adjective}${count > 1 ? "s" : ""}`;

/** @type {typeof import("./sale-en.js").sale} */
export const sale = {
  title: "La vente",
  open: "La vente : pièces à réunir et personnes",
  see: "Voir la vente",
  none: "La liste apparaît dès que le dossier contient un compromis ou une promesse de vente.",
  parcels: (parcels) => `${parcels.length > 1 ? "parcelles" : "parcelle"} ${parcels.join(", ")}`,
  signing: (date) => `signature d’ici le ${date}`,
  exports: { pdf: "Bordereau, liste et pièces (PDF)", xlsx: "Classeur (Excel)" },
  fieldLabels: {
    "bank-details.seller": "Titulaire",
    "deed.dueDate": "Date limite de signature",
    "loan-offer.total": "Montant du prêt",
    "tax-notice.total": "À payer",
  },

  people: "Personnes",
  nobody: "Aucune pièce de ce dossier ne nomme de partie.",
  bornOn: (date) => `Naissance le ${date}`,
  marriedName: (name) => `Nom d’usage : ${name}`,
  differs: "Diffère",

  checklist: "Pièces à réunir",
  states: {
    present: "Présente",
    expired: "Périmée",
    missing: "Manquante",
    "to-confirm": "À confirmer",
    "not-needed": "Sans objet",
  },
  counts: {
    present: counted("présente"),
    expired: counted("périmée"),
    missing: counted("manquante"),
    "to-confirm": (count) => `${count} à confirmer`,
  },
  judgedOn: (date) => `La validité est appréciée au ${date}.`,
  caveat: "Cette liste est une aide, et non un avis juridique.",
  copyRequest: "Copier les pièces à réclamer",
  toRenew: (label) => `${label} (à renouveler)`,

  tick: "Cocher",
  edit: "Modifier",
  asFound: "Selon Liasse",
  months: "Durée de validité (mois)",
  note: "Note",
  resetItem: "Annuler mes modifications",
  removeItem: "Retirer de la liste",
  add: "Ajouter",
  addTo: (title) => `Ajouter une pièce : ${title}`,
  itemLabel: "Pièce à demander",
  reset: "Réinitialiser",
  resetList: "Réinitialiser la liste de ce dossier",
  resetListDoes: "Les états, durées, notes et pièces saisis dans cette liste sont effacés.",
  officeList: "Liste de l’étude",
  officeListDoes:
    "Ce que vous écrivez ici modifie la liste type pour toutes les ventes, et s’écrit comme elle. Laissez vide pour garder la liste type telle quelle.",
  officeChanges: "Modifications de l’étude",
  officeExample: `# Par exemple, changer une durée :
[proof-of-address]
months = 12

# Ajouter une pièce pour le bien :
[bornage]
label = "Plan de bornage"
of = "property"`,
  shippedList: "La liste type",
};
