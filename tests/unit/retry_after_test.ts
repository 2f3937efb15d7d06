import assert from "node:assert/strict";

Deno.test("each form of an HTTP date is in GMT, whatever the local zone", async () => {
  const dates = ["Mon, 04 Jan 2027 12:00:03 GMT", "Monday, 04-Jan-27 12:00:03 GMT", "Mon Jan  4 12:00:03 2027"];
  const script = `
    import { retryMilliseconds } from "${new URL("../../src/io/http/retry_after.ts", import.meta.url)}";
    console.log(${JSON.stringify(dates)}.map((date) => retryMilliseconds(date, Date.UTC(2027, 0, 4, 12))).join());`;
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["eval", script], env: { TZ: "Asia/Tokyo" } })
    .output();
  assert.equal(new TextDecoder().decode(stdout).trim(), "3000,3000,3000");
});
