import { closeSync, fsyncSync, openSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { NodeFS } from "@electric-sql/pglite/nodefs";

/** The part of Emscripten's NODEFS that syncing needs. Only an open file has a descriptor. */
interface Mount {
  realPath(node: unknown): string;
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
}

/** PGlite's own file system accepts PostgreSQL's fsync calls and does nothing. */
export class SyncedFileSystem extends NodeFS {
  override async init(...args: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const { emscriptenOpts } = await super.init(...args);
    emscriptenOpts.preRun?.push((module) => {
      const mount = module.NODEFS as unknown as Mount;
      mount.stream_ops.fsync = ({ nfd, node }) => {
        if (nfd === undefined) syncFolder(mount.realPath(node));
        else fsyncSync(nfd);
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

export function syncTree(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) syncTree(path);
    else sync(path, "r+");
  }
  syncFolder(folder);
}

/** Makes the names in a folder durable. Windows has no such call. */
export function syncFolder(folder: string): void {
  if (process.platform !== "win32") sync(folder, "r");
}

function sync(path: string, flags: string): void {
  const descriptor = openSync(path, flags);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
