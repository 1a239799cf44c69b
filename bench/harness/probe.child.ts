// Loaded into each measured process, to say what it has used when asked.
export interface Usage {
  cpuMs: number;
  peakMegabytes: number;
}

process.on("message", (message) => {
  if (message !== "usage") return;
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage: Usage = {
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    peakMegabytes: maxRSS / 1024,
  };
  process.send?.(usage);
});
// A server must not outlive a benchmark that was killed.
process.on("disconnect", () => process.exit(1));
process.channel?.unref();
