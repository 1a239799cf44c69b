import type { Tree } from "./document.ts";

const PAGE_INFO = { hasNextPage: true, endCursor: true };

interface Page {
  nodes: unknown[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Reads the list that a selection leads to, a page at a time, as its entries are asked for. */
export async function* paginate(
  tree: Tree,
  read: (tree: Tree) => Promise<unknown>,
): AsyncGenerator<unknown> {
  const path = pathToList(tree);
  let cursor: { after: string | null } | undefined;
  for (;;) {
    const page = pageAt(path, await read(withCursor(tree, path, cursor)));
    yield* page?.nodes ?? [];
    // More may follow the cursor `before`, and an empty page has no cursor of its own.
    if (!page?.pageInfo.hasNextPage || page.nodes.length === 0) return;
    cursor = { after: page.pageInfo.endCursor };
  }
}

function pathToList(tree: Tree): string[] {
  if (tree.nodes) return [];
  const [key, ...others] = Object.keys(tree).filter((name) => name !== "$");
  if (key && others.length === 0) return [key, ...pathToList(tree[key] as Tree)];
  throw new TypeError("To page, select one field at each level, down to a list's nodes.");
}

function withCursor(tree: Tree, [key, ...rest]: string[], cursor: object | undefined): Tree {
  return key
    ? { ...tree, [key]: withCursor(tree[key] as Tree, rest, cursor) }
    : { ...tree, $: { ...tree.$, ...cursor }, pageInfo: PAGE_INFO };
}

function pageAt([key, ...rest]: string[], answer: unknown): Page | undefined {
  if (!key || !answer) return answer as Page | undefined;
  const isFragment = key.startsWith("...");
  return pageAt(rest, isFragment ? answer : (answer as Tree)[key.replace(/:.*/, "")]);
}
