import type { VNode } from "preact";

const paths = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 010 12h-3",
  erase: "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6",
  bell: "M4 17h16c-2-2-2-4-2-7a6 6 0 00-12 0c0 3 0 5-2 7zM10 21h4",
  crown: "M4 19h16l1-12-5 4-4-7-4 7-5-4z",
};

export function Icon({ name }: { name: keyof typeof paths }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
