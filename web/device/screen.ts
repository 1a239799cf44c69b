/** Stops the screen from sleeping, where the browser can, until the returned function is called. */
export function keepScreenOn(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  // A lock ends when its tab is hidden, and is refused on a low battery.
  function request(): void {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  request();
  addEventListener("visibilitychange", request);
  return () => {
    removeEventListener("visibilitychange", request);
    void lock?.then((held) => held?.release());
  };
}
