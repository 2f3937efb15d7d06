// Prints the identifiers that a site publishes: node consumer.mjs https://example.com
import process from "node:process";

export async function identifiersAt(site) {
  const manifests = new Set([new URL("/.well-known/ard.json", site).href]);
  const page = await fetch(site);
  // A pattern keeps this short. Use an HTML parser for pages that you do not know.
  for (const [link] of (await page.text()).matchAll(/<link\s[^>]*>/gi)) {
    const attribute = (name) => link.match(new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]+))`, "i"));
    const [rel, href] = ["rel", "href"].map((name) => attribute(name)?.slice(1).join("") ?? "");
    if (rel.toLowerCase().split(/\s+/).includes("ard")) manifests.add(new URL(href, page.url).href);
  }

  const identifiers = new Set();
  for (const url of manifests) {
    const reply = await fetch(url);
    const text = await reply.text();
    // Unknown members and media types are no reason to drop an entry.
    if (reply.ok) JSON.parse(text).entries.forEach((entry) => identifiers.add(entry.identifier));
  }
  return [...identifiers];
}

if (process.argv[1]?.endsWith("consumer.mjs")) console.log((await identifiersAt(process.argv[2])).join("\n"));
