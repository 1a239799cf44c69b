export default {
  roots: ["test"],
  testMatch: ["**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts"],
  transform: {
    "\\.ts$": [
      "@swc/jest",
      { jsc: { target: "es2023", experimental: { keepImportAttributes: true } } },
    ],
  },
  testPathIgnorePatterns: ["<rootDir>/test/install/"],
  maxWorkers: 2,
  // Each file with an embedded database leaves its WebAssembly memory behind.
  workerIdleMemoryLimit: "1GB",
  testTimeout: 120_000,
};
