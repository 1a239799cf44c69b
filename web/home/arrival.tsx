import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { acceptKey } from "../device/keys.ts";
import { Form, Problem } from "../ui/form.tsx";
import { Screen } from "../ui/layout.tsx";

/** Where a link with a key lands. The key leaves the address bar, and the history, once it is stored. */
export function Arrival({ secret }: { secret: string }): VNode {
  const [error, setError] = useState<Error>();
  const enter = (): Promise<void> =>
    acceptKey(secret).then((href) => location.replace(href), setError);
  useEffect(() => void enter(), []);
  return (
    <Screen title="Rollbook" back={{ href: "#/", label: "All leagues" }}>
      {error ? (
        <Form submit="Try again" onSubmit={enter}>
          <Problem error={error} />
        </Form>
      ) : (
        <p class="quiet" aria-busy="true">
          Opening your link…
        </p>
      )}
    </Screen>
  );
}
