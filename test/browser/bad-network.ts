/** Hands each request that mentions `word` to `interfere`, until the function that it returns is called. */
export async function onRequests(phone, word, interfere) {
  let isOn = true;
  await phone.expectBadNetwork();
  await phone.page
    .context()
    .route("**/graphql", (route) =>
      isOn && route.request().postData().includes(word) ? interfere(route) : route.fallback(),
    );
  return async () => {
    isOn = false;
    // The page then tries again at once, and the test need not sit out its back-off.
    await phone.page.evaluate(`dispatchEvent(new Event("online"))`);
  };
}

/** The server carries the request out, and the page never hears of it. */
export async function loseAnswer(route) {
  await route.fetch();
  await route.abort();
}

export const onBatches = (phone, interfere) => onRequests(phone, "submitMoves", interfere);

export const loseBatches = (phone) => onBatches(phone, (route) => route.abort());

/** Rolls, and loses every receipt until the function that it returns is called. */
export async function rollAndLoseReceipt(phone, roll) {
  const mend = await onBatches(phone, loseAnswer);
  const lost = phone.page.waitForEvent("requestfailed");
  await phone.roll(roll);
  await lost;
  return mend;
}
