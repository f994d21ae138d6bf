/**
 * What the page offers to the person who is signed in; the server alone enforces it. A control that
 * changes a folder has the class `for-editors`, and a key or an input that does asks `mayEdit`.
 */

/** @type {Identity} */
export const me = { name: null, isAdmin: false, hasAccounts: false };

/** @param {Folder["role"]} role in the folder in view */
export const setRole = (role) => document.body.classList.toggle("read-only", role !== "editor");

export const mayEdit = () => !document.body.classList.contains("read-only");
