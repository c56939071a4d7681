// One running copy of the player, which is the program compiled to WebAssembly. See runtime/site/orders.rs.

/** The Turnwright folder, in the player's file system. */
export const HOME = "/turnwright";

/** A file of the site. @param {string} name */
export const addressOf = (name) => new URL(`../${name}`, import.meta.url).href;

export class Program {
  /** @param {WebAssembly.Module} code */
  static async start(code) {
    const { default: create } = await import(addressOf("player.js"));
    /** @type {Promise<Emscripten>} */
    const started = new Promise((resolve, reject) => {
      const settings = {
        /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} done */
        instantiateWasm: (imports, done) => WebAssembly.instantiate(code, imports).then(done).catch(reject),
        preRun: [(/** @type {Emscripten} */ { ENV }) => Object.assign(ENV, { TURNWRIGHT_HOME: HOME })],
        // What a script prints is no error of the page's.
        printErr: console.info,
      };
      create(settings).then(resolve, reject);
    });
    return new Program(await started);
  }

  /** @param {Emscripten} emscripten */
  constructor(emscripten) {
    this.emscripten = emscripten;
    this.files = emscripten.FS;
  }

  /** After it has thrown, this copy is of no more use. @param {PlayerOrder} order @param {ArrayBuffer} [attachment] */
  obey(order, attachment = new ArrayBuffer()) {
    this.files.writeFile("/order", JSON.stringify(order));
    this.files.writeFile("/attachment", new Uint8Array(attachment));
    this.emscripten._obey();
    /** @type {{ Ok: PlayerNews } | { Err: string }} */
    const result = JSON.parse(new TextDecoder().decode(this.files.readFile("/news")));
    if ("Err" in result) throw new Error(result.Err);
    return result.Ok;
  }
}
