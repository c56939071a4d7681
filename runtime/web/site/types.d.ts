// What passes between an exported site's page and its worker, and what the worker uses of Emscripten.

/** `game` names the store of saves. */
type Opening = { game: string; languages: string[]; lobby: boolean };
/** The opening, and then requests as a socket would carry them. */
type ToGame = Opening | string | Blob;
type FromGame = { pushes: string[] } | { unsaved: string } | { stopped: "taken" | "crashed"; detail: string };

type Emscripten = { FS: EmscriptenFiles; ENV: Record<string, string>; _obey(): void };

type EmscriptenFiles = {
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, data: string | Uint8Array, options?: { flags: string }): void;
  unlink(path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number; ino: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  utime(path: string, accessed: number, modified: number): void;
  open(path: string, flags: string): object;
  read(file: object, into: Uint8Array, offset: number, length: number, position: number): number;
  close(file: object): void;
};

/** Only workers have it. */
declare class FileReaderSync {
  readAsDataURL(blob: Blob): string;
}
