// The service worker. It keeps one whole build, so that the page works with no network and never mixes two.

declare const DIGEST: string;
const worker = self as unknown as ServiceWorkerGlobalScope;

const FAMILY = `enfilade ${worker.registration.scope} `;
const FILES = [
  ".",
  "page.js",
  "page.css",
  "solver.js",
  "enfilade.mjs",
  "manifest.json",
  "icon.svg",
  "icon.png",
];

async function keep(): Promise<void> {
  const cache = await caches.open(FAMILY + DIGEST);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOlder(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + DIGEST);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(FAMILY + DIGEST);
  const kept = await cache.match(request.url.replace(/\/index\.html\b/, "/"), { ignoreSearch: true });
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlder()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
