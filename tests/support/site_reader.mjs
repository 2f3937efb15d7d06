// A consumer that does only what ARD requires, changed by the habits that follow the site's address.
const [site, ...habits] = Deno.args;
const has = (habit) => habits.includes(habit);

async function text(url) {
  const response = await fetch(new URL(url, site));
  return response.ok ? response.text() : "";
}

async function read(url, isOptional) {
  const body = url && await text(url);
  if (!body || has("silent") || (isOptional && has("forgetful"))) return;
  const { entries, ...root } = JSON.parse(body);
  if (has("strict-root") && root.curatedBy) throw new Error("unknown member");
  if (has("needs-version") && !root.specVersion) throw new Error("no specVersion");
  for (const entry of entries) {
    if (has("strict-type") && entry.type.includes("gadget")) throw new Error(`cannot read ${entry.identifier}`);
    const isDropped = (has("drops-context") && entry["@context"]) || (has("strict-terms") && entry.serviceTier) ||
      (has("needs-context") && !entry["@context"]) || (has("mcp-only") && !entry.type.includes("mcp"));
    if (isDropped) console.error(`skipped ${has("needs-context") ? "an entry" : entry.identifier}`);
    else console.log(entry.identifier);
    if (has("optional") && entry.type.includes("ai-catalog")) await read(entry.url, true);
  }
}

const home = await fetch(site);
const page = await home.text();
await read(has("predecessor-only") ? "/.well-known/ai-catalog.json" : "/.well-known/ard.json");
if (!has("no-link")) await read(/rel="ard" href="(http.*?)"/.exec(page)?.[1]);
if (has("optional")) {
  await read("/.well-known/ai-catalog.json", true);
  await read(/rel="ai-catalog" href="(.*?)"/.exec(page)?.[1], true);
  await read(/rel="ard" href="(\/.*?)"/.exec(page)?.[1], true);
  await read(/<(.*)>/.exec(home.headers.get("link"))?.[1], true);
  await read(/Agentmap: (.*)/.exec(await text("/robots.txt"))?.[1], true);
  if (!has("forgetful")) console.log(page.match(/urn:air:[^"]+/g));
}
