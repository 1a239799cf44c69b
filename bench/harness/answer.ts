/** A child's side of `Child.ask`. It first says that it is ready. */
export function answerWith<Question extends object>(answer: (question: Question) => unknown): void {
  process.on("message", async (question: Question) => process.send?.(await answer(question)));
  // Ending this way, unlike by the signal itself, writes the profile.
  process.on("SIGTERM", () => process.exit());
  process.channel?.ref();
  process.send?.("ready");
}
