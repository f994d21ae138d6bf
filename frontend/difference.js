/**
 * What turns one text into another, word by word, from their longest common subsequence.
 * @param {string} before
 * @param {string} after
 * @returns {{kind: "span" | "del" | "ins", text: string}[]}
 */
export function difference(before, after) {
  const [old, fresh] = [before, after].map((text) => text.match(/\S+\s*|\s+/g) ?? []);
  const shared = Array.from({ length: old.length + 1 }, () => new Uint16Array(fresh.length + 1));
  /** @type {(i: number, j: number) => boolean} */
  const same = (i, j) => i < old.length && j < fresh.length && old[i].trim() === fresh[j].trim();
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = fresh.length - 1; j >= 0; j--) {
      shared[i][j] = same(i, j)
        ? shared[i + 1][j + 1] + 1
        : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  /** @type {ReturnType<typeof difference>} */
  const runs = [];
  for (let [i, j] = [0, 0]; i < old.length || j < fresh.length; ) {
    const isDropped =
      j === fresh.length || (i < old.length && shared[i + 1][j] >= shared[i][j + 1]);
    const kind = same(i, j) ? "span" : isDropped ? "del" : "ins";
    const text = kind === "del" ? old[i] : fresh[j];
    if (kind !== "ins") i++;
    if (kind !== "del") j++;
    const last = runs.at(-1);
    if (last?.kind === kind) last.text += text;
    else runs.push({ kind, text });
  }
  return runs;
}
