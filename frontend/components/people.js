/** The people of a folder, each with the papers that name them. */

import { h, liveList } from "../dom.js";
import { dateText } from "../format.js";
import { labelOf, t } from "../language.js";
import { placeLink } from "../places.js";
import { section } from "./sections.js";

/** @param {string} role */
const roleText = (role) => labelOf(`party-role.${role}`);

/** @param {Person["mentions"][number]} mention */
function mentionItem(mention) {
  const { role, value, birthDate, differs } = mention;
  const written = [roleText(role), value, birthDate && dateText(birthDate)];
  return h(
    "li",
    {},
    placeLink(mention),
    differs && h("small", { class: "badge warning" }, t.sale.differs),
    h("small", { class: "muted" }, written.filter(Boolean).join(" · ")),
  );
}

/** @param {Person} person */
function personCard({ name, role, birthDate, marriedName, legalForm, mentions }) {
  const facts = [
    legalForm,
    birthDate && t.sale.bornOn(dateText(birthDate)),
    marriedName && t.sale.marriedName(marriedName),
  ];
  const badge = h("small", { class: "badge" }, roleText(role));
  return h(
    "li",
    { class: "card person" },
    h("div", { class: "tools" }, h("h3", {}, name), badge),
    h("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    h("ul", {}, ...mentions.map(mentionItem)),
  );
}

export function peopleList() {
  const list = h("ul", { class: "people" });
  const setPeople = liveList(list, personCard);
  const nobody = h("p", { class: "muted" }, t.sale.nobody);
  return {
    element: section(t.sale.people, nobody, list),
    /** @param {Person[]} people */
    update(people) {
      setPeople(people);
      nobody.hidden = people.length > 0;
    },
  };
}
