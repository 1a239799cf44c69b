// What this device remembers. A component that reads it is drawn again when any tab changes it.
import { signal } from "@preact/signals";

const PREFIX = "rollbook:";
const changes = signal(0);

function noteChange(): void {
  changes.value = changes.peek() + 1;
}

addEventListener("storage", noteChange);

/** Values of one kind, each stored by itself, so that tabs never write over each other's. */
export class Shelf<Value> {
  readonly #prefix: string;

  constructor(name: string) {
    this.#prefix = `${PREFIX}${name}:`;
  }

  get(id: string): Value | undefined {
    void changes.value;
    return JSON.parse(localStorage.getItem(this.#prefix + id) ?? "null") ?? undefined;
  }

  all(): Value[] {
    void changes.value;
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(this.#prefix))
      .flatMap((name) => this.get(name.slice(this.#prefix.length)) ?? []);
  }

  set(id: string, value: Value): void {
    try {
      localStorage.setItem(this.#prefix + id, JSON.stringify(value));
    } catch (cause) {
      const message =
        "This browser's storage is full, so that was not saved. Free some space, or use another device.";
      throw new Error(message, { cause });
    }
    noteChange();
  }

  delete(id: string): void {
    localStorage.removeItem(this.#prefix + id);
    noteChange();
  }
}
