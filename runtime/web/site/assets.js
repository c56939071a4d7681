// The mods' pictures and sounds. No server can be asked for them, so each gets an address of the browser's own.

/** By the address that the player gives it. @type {Map<string, string>} */
const addresses = new Map();

/** Takes new assets out of the player's files. @param {EmscriptenFiles} files @param {PlayerNews["assets"]} assets */
export function takeAssets(files, assets) {
  for (const [path, type] of assets) {
    const blob = new Blob([files.readFile(path)], { type });
    files.unlink(path);
    // Opened as a page, a blob would run an SVG's scripts as the site's own. A data address belongs to no site.
    addresses.set(
      path,
      type === "image/svg+xml" ? new FileReaderSync().readAsDataURL(blob) : URL.createObjectURL(blob),
    );
  }
}

/** @param {string} push A message for the page, as JSON. */
export const withAddresses = (push) =>
  push.replace(/(?<=")\/asset\/[0-9a-f]{32}\.\w+/g, (path) => addresses.get(path) ?? path);
