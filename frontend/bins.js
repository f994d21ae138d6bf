/** What the bins hold, in one shape for documents and for folders. */

import { call, pathOf } from "./api.js";
import { mayEdit } from "./rights.js";

/**
 * @typedef {object} Binned
 * @property {string} path the same after `api/` and after `#/`
 * @property {string} name
 * @property {string} expiresAt
 * @property {number} [documentCount] of a folder
 * @property {Folder["role"]} [role] in a folder
 */

/** @param {Binned} item */
export const mayChange = ({ role }) => (role ? role === "editor" : mayEdit());

/** @type {(signal: AbortSignal) => Promise<Binned[]>} */
export async function binnedFolders(signal) {
  /** @type {import("./schemas").FoldersInBin} */
  const { folders } = await call("bin", { signal });
  return folders.map((each) => ({ ...each, path: `folders/${each.folderHash}` }));
}

/** @type {(folderHash: string, signal: AbortSignal) => Promise<Binned[]>} */
export async function binnedDocuments(folderHash, signal) {
  /** @type {import("./schemas").DocumentsInBin} */
  const { documents } = await call(`folders/${folderHash}/bin`, { signal });
  return documents.map((each) => ({
    ...each,
    name: each.fileName,
    path: pathOf({ ...each, folderHash }),
  }));
}
