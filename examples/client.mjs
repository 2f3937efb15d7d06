// Prints the identifiers that a registry finds for a text: node client.mjs http://127.0.0.1:9010 "high tide"
import process from "node:process";

export async function search(registry, text = "weather forecast") {
  // The route goes after the base URL's own path.
  const endpoints = new Set([`${registry.replace(/\/$/, "")}/search`]);
  const identifiers = new Set();
  for (const endpoint of endpoints) {
    let pageToken;
    do {
      const reply = await fetch(endpoint, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ query: { text }, federation: "referrals", pageToken }),
      });
      if (!reply.ok) throw new Error(`${endpoint} answered ${reply.status}: ${await reply.text()}`);
      const page = await reply.json();
      // A result may have nothing but an identifier, and a referral's url is already a search endpoint.
      for (const { identifier } of page.results) identifiers.add(identifier);
      for (const { url } of page.referrals ?? []) endpoints.add(url);
      pageToken = page.pageToken;
    } while (pageToken);
  }
  return [...identifiers];
}

if (process.argv[1]?.endsWith("client.mjs")) console.log((await search(...process.argv.slice(2))).join("\n"));
