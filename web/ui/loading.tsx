import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../api/client.ts";
import { Problem } from "./form.tsx";
import { reloads } from "./reloads.ts";

export interface Loading<Data> {
  data?: Data;
  error?: Error;
  /** The data is from an earlier visit, and the server's answer is still to come. */
  isEarly?: boolean;
}

/**
 * Loads data, and again when `stamp` changes or anything is saved. The last answer for each `name`
 * is kept for the life of the tab, so a view shows at once, and with no network.
 */
export function useLoading<Data>(
  name: string,
  load: () => Promise<Data>,
  stamp?: unknown,
): Loading<Data> {
  const [outcome, setOutcome] = useState<Loading<Data> & { name: string }>();
  useEffect(() => {
    let isWanted = true;
    load().then(
      (data) => {
        if (!isWanted) return;
        setOutcome({ name, data });
        keep(name, data);
      },
      (error: Error) => {
        const isPassing = error instanceof ApiError && error.isPassing;
        if (isWanted) setOutcome({ name, error, data: isPassing ? kept(name) : undefined });
      },
    );
    return () => {
      isWanted = false;
    };
  }, [name, stamp, reloads.value]);
  return outcome?.name === name ? outcome : { data: kept(name), isEarly: true };
}

function keep(name: string, data: unknown): void {
  try {
    sessionStorage.setItem(name, JSON.stringify(data));
  } catch {
    // It is full, and holds only copies.
    sessionStorage.clear();
  }
}

function kept<Data>(name: string): Data | undefined {
  return JSON.parse(sessionStorage.getItem(name) ?? "null") ?? undefined;
}

interface LoadedProps<Data> {
  from: Loading<Data>;
  /** Waits for the server's answer, as a form that starts from the data must. */
  fresh?: boolean;
  children(data: Data): ComponentChildren;
}

export function Loaded<Data>({ from, fresh, children }: LoadedProps<Data>): ComponentChildren {
  const { data, error, isEarly } = from;
  if (data !== undefined && !(fresh && isEarly)) return children(data);
  return error ? (
    <Problem error={error} />
  ) : (
    <p class="quiet" aria-busy="true">
      Loading…
    </p>
  );
}
