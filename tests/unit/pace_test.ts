import assert from "node:assert/strict";
import { inOrder } from "../../src/cli/checking/in_order.ts";
import { defaultAtOnce, hostOf, shareOf } from "../../src/cli/checking/pace.ts";
import { HttpClient } from "../../src/io/http/client.ts";
import { Secrets } from "../../src/io/secrets.ts";
import { Turns } from "../../src/io/turns.ts";

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
const range = (length) => Array.from({ length }, (_, index) => index);

function gauge() {
  let now = 0;
  return {
    peak: 0,
    async during(work) {
      this.peak = Math.max(this.peak, ++now);
      await work;
      now--;
    },
  };
}

Deno.test("one host gets only its share of the lanes, and the order is kept", async () => {
  const [all, shared] = [gauge(), gauge()];
  const taken = [];
  await inOrder(range(60), {
    atOnce: 12,
    groups: { atOnce: 3, of: (item) => item % 2 ? "shared" : `own ${item}` },
    async work(item) {
      await all.during(item % 2 ? shared.during(pause(1)) : pause(1));
      return item;
    },
    take: (item) => taken.push(item),
    shareOf: () => 1 / 4,
  });
  assert.deepEqual([shared.peak, all.peak >= 9, taken], [3, true, range(60)]);
});

Deno.test("an item that waits for its host is not started after a stop", async () => {
  const first = Promise.withResolvers();
  const started = [];
  await inOrder(range(4), {
    atOnce: 4,
    groups: { atOnce: 1, of: () => "host" },
    work: (item) => started.push(item) && first.promise,
    take() {},
    shareOf: () => 0,
    stopped: Promise.resolve(),
  });
  first.resolve();
  await pause(0);
  assert.deepEqual(started, [0]);
});

Deno.test("a task that fails gives up its turn", async () => {
  const turns = new Turns(1);
  const failing = turns.run("host", () => Promise.reject(new Error("down")));
  const next = turns.run("host", () => Promise.resolve("ran"));
  await assert.rejects(failing, /down/);
  assert.equal(await next, "ran");
});

Deno.test("the number of lanes follows the limit on open files", () => {
  const sites = range(200).map((index) => `site${index}.example`);
  const lanes = [0, 256, 1024, 65536, Infinity].map((limit) => defaultAtOnce(sites, () => limit));
  assert.deepEqual(lanes, [16, 16, 25, 96, 96]);
  assert.equal(defaultAtOnce([Deno.cwd(), Deno.execPath()]), 1);
});

Deno.test("every spelling of a host counts as that host", () => {
  const names = ["a.example", "A.example./x", "http://a.example:8080/y", "https://bob:pw@a.example?q"];
  assert.deepEqual(new Set(names.map(hostOf)), new Set(["a.example"]));
  assert.equal(hostOf("."), "");
});

Deno.test("thousands of ordinary results may wait behind a stalled target, but few huge ones", () => {
  const resultWith = (findings) => ({ checks: Array(120), findings: Array(findings), suppressed: [] });
  assert.ok(shareOf(resultWith(3)) * 8000 < 1);
  assert.ok(shareOf(resultWith(70_000)) * 2 > 1);
});

/** Each name under .example redirects to shared.test, and every reply takes `milliseconds`. */
function redirectedRequest(index, { milliseconds, timeoutSeconds, load = gauge() }) {
  async function transport({ url, signal }) {
    const isShared = url.hostname === "shared.test";
    await (isShared ? load.during(pause(milliseconds)) : pause(milliseconds));
    signal.throwIfAborted();
    const headers = new Headers(isShared ? {} : { location: "https://shared.test/" });
    return { status: isShared ? 200 : 302, headers, body: new Uint8Array() };
  }
  const url = new URL(`https://site${index}.example/`);
  return new HttpClient({ transport, headers: [], timeoutSeconds, secrets: new Secrets() }, url).send({ url });
}

Deno.test("a host that many targets lead to gets a bounded number of requests at once", async () => {
  const load = gauge();
  await Promise.all(range(200).map((at) => redirectedRequest(at, { milliseconds: 0, timeoutSeconds: 60, load })));
  assert.ok(load.peak > 1 && load.peak <= 64, `${load.peak} at once`);
});

Deno.test("waiting for a turn does not use up the deadline", async () => {
  const url = new URL("https://shared.test/");
  const send = (timeoutSeconds, answer) => {
    const transport = async ({ signal }) => {
      signal.throwIfAborted();
      await answer;
      return { status: 200, headers: new Headers(), body: new Uint8Array() };
    };
    return new HttpClient({ transport, headers: [], timeoutSeconds, secrets: new Secrets() }).send({ url });
  };
  const slow = pause(30);
  const replies = await Promise.all([...range(64).map(() => send(60, slow)), send(0.001)]);
  assert.equal(replies.at(-1).status, 200);
});

Deno.test("redirects share one deadline", async () => {
  await assert.rejects(redirectedRequest(0, { milliseconds: 40, timeoutSeconds: 0.06 }), /timed out after 0.06/);
});
