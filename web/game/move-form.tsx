import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { type Move, Refusal } from "rollbook/rules";
import { type Entries, Form } from "../ui/form.tsx";
import { doubtAbout } from "./doubts.ts";
import type { Play } from "./play.ts";

interface MoveFormProps {
  play: Play;
  submit: string;
  done?: string;
  look?: "plain" | "danger";
  /** The form's own question. Without one, it asks only about an unlikely move. */
  confirm?: ComponentProps<typeof Form>["confirm"];
  /** What it throws is shown under the form. */
  moveFrom(entries: Entries): Move;
  onPlayed?(entries: Entries): void;
  onRefused?(refusal: Refusal): void;
  children?: ComponentChildren;
}

export function MoveForm({
  play,
  moveFrom,
  onPlayed,
  onRefused,
  confirm,
  done = "Done.",
  ...form
}: MoveFormProps): VNode {
  function doubt(entries: Entries): string | undefined {
    try {
      return doubtAbout(moveFrom(entries), play.book, play.names);
    } catch {
      // The entries make no move. Submitting them says why.
      return undefined;
    }
  }

  function onSubmit(entries: Entries): void {
    try {
      play.session.play(moveFrom(entries));
    } catch (error) {
      if (error instanceof Refusal) onRefused?.(error);
      throw error;
    }
    onPlayed?.(entries);
  }

  return <Form {...form} done={done} confirm={confirm ?? doubt} onSubmit={onSubmit} />;
}
