import { watch } from "./store.js";
import { folderView } from "./views/folder.js";
import { foldersView } from "./views/folders.js";

async function show() {
  watch(null);
  const folder = location.hash.match(/^#\/folders\/([\w-]+)$/)?.[1];
  const view = folder ? folderView(folder) : await foldersView();
  document.querySelector("main")?.replaceChildren(view);
}

addEventListener("hashchange", show);
show();
