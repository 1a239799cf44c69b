import type { ComponentChildren, VNode } from "preact";
import type { Move } from "rollbook/rules";
import { Dialog } from "../ui/dialog.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import type { Play } from "./play.ts";

interface MoveDialogProps {
  play: Play;
  title: string;
  submit: string;
  moveFrom(entries: Entries): Move;
  onClose(): void;
  children: ComponentChildren;
}

/** Asks for a move's details, and stays open with the reason if the rules refuse it. */
export function MoveDialog({
  play,
  title,
  submit,
  moveFrom,
  onClose,
  children,
}: MoveDialogProps): VNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        submit={submit}
        onSubmit={(entries) => {
          play.session.play(moveFrom(entries));
          onClose();
        }}
      >
        {children}
      </Form>
    </Dialog>
  );
}
