import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasCode } from "../api/client.ts";
import { outbox } from "../scoring/outbox.ts";
import type { Session } from "../scoring/session.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Form } from "../ui/form.tsx";
import { count } from "../ui/format.ts";
import { inPlainWords } from "../ui/refusals.ts";

export function SyncStatus({ session }: { session: Session }): VNode {
  const [isOpen, setIsOpen] = useState(false);
  const unsent = session.unsent.value;
  const trouble = session.sync.trouble.value;
  let words = session.setAside.value.length > 0 ? "Not all saved" : "Up to date";
  if (trouble) words = hasCode(trouble, "OFFLINE") ? "Offline" : "Not live";
  if (unsent.length > 0) words = `${unsent.length} unsent`;
  const isTroubled = trouble || session.setAside.value.length > 0;
  return (
    <>
      <button
        type="button"
        class={`pill sync ${isTroubled ? "warning" : ""}`}
        onClick={() => setIsOpen(true)}
      >
        {words}
      </button>
      <span class="unseen" role="status">
        {trouble?.message}
      </span>
      {isOpen && (
        <Dialog title="Unsent moves" onClose={() => setIsOpen(false)}>
          {trouble && <p class="note">{inPlainWords(trouble.message)}</p>}
          <p class="quiet">
            {unsent.length > 0
              ? "These are kept on this device, and are sent as soon as they can be."
              : "Nothing is waiting to be sent."}
          </p>
          <ol class="moves">
            {unsent.map((own) => (
              <li key={own.idempotencyKey}>{own.words}</li>
            ))}
          </ol>
        </Dialog>
      )}
    </>
  );
}

/** A refused move, and those made after it. They stay until the scorekeeper decides. */
export function SetAside({ session }: { session: Session }): VNode | null {
  const moves = session.setAside.value;
  const [first] = moves;
  if (!first) return null;
  return (
    <section class="set-aside stack" role="alert">
      <h2>{count(moves.length, "move was", "moves were")} not recorded</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what has the focus */}
      <ol class="moves" tabIndex={0}>
        {moves.map(({ idempotencyKey, words, setAside }) => (
          <li key={idempotencyKey}>
            {words}
            {setAside?.reason && <strong> Refused: {inPlainWords(setAside.reason)}</strong>}
          </li>
        ))}
      </ol>
      <p>Drop any that another device has entered, or they will count twice.</p>
      <div class="buttons">
        <Form submit="Enter again" onSubmit={() => session.playAgain()} />
        <Form
          submit={moves.length > 1 ? "Drop the first" : "Drop it"}
          look="plain"
          onSubmit={() => outbox.remove(first)}
        />
        {moves.length > 1 && (
          <Form
            submit="Drop all"
            look="danger"
            confirm={`Drop all ${moves.length} moves for good?`}
            onSubmit={() => moves.forEach(outbox.remove)}
          />
        )}
      </div>
    </section>
  );
}
