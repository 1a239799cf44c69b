import { render } from "preact";
import { App } from "./app.tsx";
import { sendLeftOverMoves } from "./scoring/sessions.ts";

render(<App />, document.body);
sendLeftOverMoves();

// A plain-HTTP address has no service worker. The page works there too, but cannot open offline.
if ("serviceWorker" in navigator)
  navigator.serviceWorker.register("service-worker.js").catch(console.warn);
