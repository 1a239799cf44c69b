import all from "../jest.config.js";

// The tests that start browsers and servers, package functions, cause faults, copy whole leagues,
// or try every case.
export default {
  ...all,
  rootDir: "..",
  testMatch: [
    "**/test/{browser,cli,faults,guards,lambda}/*.test.ts",
    "**/test/api/{club-night,properties}.test.ts",
    "**/test/transfer/{command-line,import,round-trip,verify}.test.ts",
    "**/test/{clients/consoles,database/embedded,offline/two-phones}.test.ts",
  ],
};
