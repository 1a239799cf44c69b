import type { VNode } from "preact";
import type { Kind } from "rollbook/rules";
import { Segments } from "../ui/fields.tsx";
import { kindNames } from "../ui/format.ts";

export function KindChoice({ kind, onChoose }: { kind: Kind; onChoose(kind: Kind): void }): VNode {
  return (
    <Segments
      label="Game"
      hidesLabel
      options={Object.entries(kindNames)}
      value={kind}
      onChoose={onChoose}
    />
  );
}
