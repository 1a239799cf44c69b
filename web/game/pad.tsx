import type { ComponentChildren, VNode } from "preact";
import { outbox } from "../scoring/outbox.ts";
import { Icon } from "../ui/icon.tsx";
import type { Play } from "./play.ts";

interface PadProps {
  play: Play;
  /** The table whose move an undo takes back. */
  table?: number;
  /** Buttons to go beside Undo. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The part of the screen under the thumb. */
export function Pad({ play: { session, blindUndo }, table, actions, children }: PadProps): VNode {
  const notice = session.notice.value;
  // While the answer is only a moment away, the pad stays as it is.
  const stuckUndo = session.sync.trouble.value && blindUndo;
  return (
    <section class="pad felt" aria-label="Scorekeeper's pad">
      <p class={`notice ${notice && !notice.idempotencyKey ? "problem" : ""}`} role="status">
        {notice?.text}
      </p>
      {stuckUndo ? (
        <>
          <p>
            This undo reaches back past what this device knows. It will show once the network is
            back.
          </p>
          <button
            type="button"
            class="button plain"
            onClick={() =>
              session.unsent.value
                .filter(({ madeAt }) => madeAt >= stuckUndo.madeAt)
                .forEach(outbox.remove)
            }
          >
            Cancel the undo
          </button>
        </>
      ) : (
        <>
          <fieldset class="stack" disabled={Boolean(blindUndo)}>
            {children}
          </fieldset>
          <div class="buttons">
            <button
              type="button"
              class="button plain"
              onClick={() => session.tryPlay({ kind: "UNDO", table })}
            >
              <Icon name="undo" />
              Undo
            </button>
            {actions}
          </div>
        </>
      )}
    </section>
  );
}
