// A client that pages and follows referrals. Its second argument names one fault.
const [base, fault] = Deno.args;

async function search(url, pageToken) {
  const body = { query: { text: "tides" }, federation: "referrals", pageToken };
  if (fault === "text-as-query") body.query = "tides";
  if (fault === "snake-case") body.page_size = 5;
  if (fault === "escape-token") body.pageToken &&= encodeURIComponent(pageToken);
  if (fault === "token-in-header") delete body.pageToken;
  const headers = { "content-type": "application/json", "x-token": fault === "token-in-header" ? pageToken : "" };
  const reply = await (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
  for (const result of reply.results) {
    if (fault === "need-name" && !result.displayName) throw new Error(`${result.identifier} has no name`);
    if (fault === "skip-unnamed" && !result.displayName) console.error(`skipped ${result.identifier}`);
    else if (fault !== "silent") console.log(result.identifier);
  }
  if (fault === "minimal") return;
  if (reply.pageToken) await search(url, reply.pageToken);
  for (const referral of reply.referrals ?? []) await search(referral.url + (fault === "add-search" ? "/search" : ""));
}

await search(fault === "drop-path" ? new URL("/search", base) : `${base}/search`);
