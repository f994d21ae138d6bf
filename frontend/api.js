/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function call(path, options) {
  const reply = await fetch(`api/${path}`, options);
  const body = await reply.json();
  if (!reply.ok) throw new Error(body.error.message);
  return body;
}
